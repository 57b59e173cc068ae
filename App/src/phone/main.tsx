import { createRoot } from "react-dom/client";
import { Changes } from "../state/changes";
import { Drafts } from "../state/drafts";
import { SessionContext } from "../state/session";
import { RelayLink } from "./link";
import { PhoneApp } from "./screens/PhoneApp";
import "../styles/index.css";
import "../styles/phone.css";

const link = new RelayLink();
const changes = new Changes(link);
const drafts = new Drafts(link, (error) => changes.report(error));
drafts.follow();
void link.run();

// Without a worker the page still works while it stays open. The outbox's sheet says so.
navigator.serviceWorker?.register("vigil-worker.js").catch(() => {});

// An iPhone's installed app has its own storage. Its manifest has no `start_url`, so that the app starts
// at the address that it was installed from, with the pairing in it. Chromium would not install that.
if (navigator.standalone !== undefined) {
  document.querySelector("link[rel=manifest]")?.setAttribute("href", "ios.webmanifest");
}

createRoot(document.getElementById("app") as HTMLElement).render(
  <SessionContext.Provider value={{ link, changes, drafts, isPhone: true }}>
    <PhoneApp link={link} />
  </SessionContext.Provider>,
);
