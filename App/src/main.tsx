import { createRoot } from "react-dom/client";
import { App } from "./App";
import { LoopbackLink } from "./daemon/loopback";
import { Changes } from "./state/changes";
import { Drafts } from "./state/drafts";
import { SessionContext } from "./state/session";
import "./styles/index.css";

const link = new LoopbackLink();
const changes = new Changes(link);
const drafts = new Drafts(link, (error) => changes.report(error));
drafts.follow();
void link.run();

// An address with a secret, pasted into a page that is locked, differs only in its fragment.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
});

createRoot(document.getElementById("app") as HTMLElement).render(
  <SessionContext.Provider value={{ link, changes, drafts, isPhone: false }}>
    <App />
  </SessionContext.Provider>,
);
