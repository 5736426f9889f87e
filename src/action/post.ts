import { hostOf, leave } from './host.ts';
import { runPostStep } from './post-step.ts';

await runPostStep(hostOf(process));
leave(process, 0);
