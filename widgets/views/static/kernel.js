// The transport in a notebook, where anywidget calls `render` and requests go over the comm.

import { keyOnPage } from "./history.js";
import { Panel } from "./panel.js";

const KERNEL_PATIENCE_MS = 15000;

export default {
  render({ model, el }) {
    const waiting = new Map();
    const ask = (request) =>
      new Promise((resolve, reject) => {
        const ticket = String(Math.random());
        waiting.set(ticket, { resolve, reject });
        model.send({ ticket, request });
        setTimeout(() => reject(new Error("The kernel did not answer.")), KERNEL_PATIENCE_MS);
      });
    /** Returns whether this view of the widget had asked for it. */
    const settle = (reply) => {
      const asker = waiting.get(reply.ticket);
      if (reply.error) asker?.reject(new Error(reply.error));
      else asker?.resolve(reply);
      return waiting.delete(reply.ticket);
    };

    el.innerHTML = model.get("_reply").html;
    // Keys typed in a panel must not run JupyterLab's shortcuts.
    el.dataset.lmSuppressShortcuts = "true";
    const { home, voila } = document.body.dataset;
    // JupyterLab's kernel outlasts a reload and holds the work itself. A served page gets a new one.
    const key = home !== undefined || voila !== undefined ? keyOnPage(el) : null;
    const panel = new Panel(el, { ask, home: new URL(home ?? model.get("_home"), location.href) }, key);

    const changed = () => settle(model.get("_reply")) || panel.show(model.get("_reply"));
    model.on("change:_reply", changed);
    model.on("msg:custom", settle);
    panel.start();
    return () => {
      model.off("change:_reply", changed);
      model.off("msg:custom", settle);
      panel.stop();
    };
  },
};
