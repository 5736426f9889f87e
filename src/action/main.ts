import { boundYoungGeneration } from '../model/heap.ts';
import { hostOf, leave } from './host.ts';
import { runMainStep } from './main-step.ts';

boundYoungGeneration();
leave(process, (await runMainStep(hostOf(process))) ? 0 : 1);
