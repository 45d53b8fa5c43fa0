// What the bench and its panels know of each other.
import type { Catalogue } from "../engine/protocol";
import type { Crew } from "../engine/workers";
import type { Painter } from "../parts/easel";
import type { Showing, State } from "./state";

export interface Desk extends Painter {
  readonly study: State;
  readonly usual: State;
  readonly crew: Crew;
  readonly catalogue: Catalogue;
  change(change: Partial<State>): void;
  /** Says what it is doing if that takes long, and shows the error if it fails. */
  attempt(doing: string, work: () => Promise<void>): Promise<void>;
  tell(text: string): void;
}

export interface Panel {
  /** `state` is the latest, which `showing` may lag behind. */
  show(state: State, showing: Showing): void;
}
