import type { PolicyInput, ToolDeclaration, ToolHealth } from '../../index';

/** The answer of `POST /v1/link/orders`, which waits until there is a newer revision than the one it was sent. */
export interface Orders {
  revision: string;
  policyVersion: number;
  /** Only what operators have set. */
  policy: PolicyInput;
  /** By tool, how often an operator has reset its breaker. */
  breakerResets: Record<string, number>;
}

export interface LinkedTool extends ToolDeclaration {
  /** The engine's own policy allows it, which, unlike the tool's own flag, holds for a paid tool too. */
  allowedByPolicy?: boolean;
}

/** The body of `POST /v1/link/presence`. */
export interface Presence {
  id: string;
  name: string;
  policyVersion?: number;
  dropped: number;
  health: ToolHealth[];
  /** Sent when they change, and after an outage. */
  tools?: LinkedTool[];
}

/** The answer of `POST /v1/link/events`, given once the batch is stored. */
export interface Receipt {
  /** How many of its events were malformed, or belong to a session that had one. */
  refused?: number;
  reason?: string;
}
