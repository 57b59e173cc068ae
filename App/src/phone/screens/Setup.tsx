import { useDraft } from "../../state/drafts";
import type { Pairing } from "../kept";
import type { RelayLink } from "../link";
import { LinkForm } from "./Welcome";

/** The page cannot see the ntfy app, so it goes by what the user has said. */
export function useSubscribedTopic(): ReturnType<typeof useDraft<string>> {
  return useDraft<string>("subscribed-topic");
}

/** What has to be done once on each phone. */
export function Setup({ link, pairing }: { link: RelayLink; pairing: Pairing }): JSX.Element {
  const { relay, topics } = pairing;
  const [subscribedTopic, setSubscribedTopic] = useSubscribedTopic();
  const { host, protocol } = new URL(relay);
  const subscription = `ntfy://${host}/${topics.alerts}${protocol === "http:" ? "?secure=false" : ""}`;
  const isInstalled = navigator.standalone ?? matchMedia("(display-mode: standalone)").matches;
  return (
    <>
      <section className="stack" aria-label="Alerts">
        <h3>Alerts</h3>
        <p>
          They ring in the free <strong>ntfy</strong> app. Install it, and subscribe once. On Android:{" "}
          <a href={subscription}>subscribe in ntfy</a>. On an iPhone, tap <strong>+</strong> there, and paste
          this topic, with the server {relay}.
        </p>
        <code className="topic">{topics.alerts}</code>
        {subscribedTopic !== topics.alerts && (
          <button type="button" onClick={() => setSubscribedTopic(topics.alerts)}>
            I have subscribed
          </button>
        )}
      </section>
      <section className="stack" aria-label="Offline">
        <h3>Offline</h3>
        <p>
          {navigator.serviceWorker?.controller
            ? "This page opens without a network."
            : "This browser has not stored the page, so it opens only with a network."}
          {!isInstalled && " For an icon, choose Install or Add to Home Screen in the browser's menu."}
        </p>
      </section>
      <details>
        <summary>Pair anew</summary>
        <LinkForm link={link} />
      </details>
    </>
  );
}
