import { Component, type ReactNode } from "react";
import { messageOf } from "../daemon/link";
import { Refused } from "./Layout";

interface Failure {
  message?: string;
}

/** Shows an error that a screen throws as it is drawn, which would otherwise leave the page blank. */
export class Boundary extends Component<{ children: ReactNode }, Failure> {
  override state: Failure = {};

  static getDerivedStateFromError(error: unknown): Failure {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    const { message } = this.state;
    return message === undefined ? (
      this.props.children
    ) : (
      <Refused message={`This screen cannot be drawn: ${message}`} />
    );
  }
}
