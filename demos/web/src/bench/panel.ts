// What the bench and its panels know of each other.
import type { Catalogue } from "../engine/protocol";
import type { Workers } from "../engine/workers";
import type { StudyOwner } from "../parts/picture_frame";
import type { Showing, State } from "./state";

export interface PanelHost extends StudyOwner {
  readonly study: State;
  readonly usual: State;
  readonly workers: Workers;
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
