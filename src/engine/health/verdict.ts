import type { Address } from '../../kube/resource.ts';
import type { KubeObject } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';

export interface HealthTarget {
  address: Address;
  uid: string;
  /** The answer to our write or dry run. Absent for an object that was skipped as unchanged. */
  expected?: KubeObject;
}

export interface Verdict {
  target: HealthTarget;
  state: 'healthy' | 'failed' | 'pending';
  note?: string;
  problems: Problem[];
  /** A Job or Pod was seen to succeed. */
  completed?: boolean;
}
