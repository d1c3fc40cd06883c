// The page's side of the service worker: registers it, and asks it to verify the offline copy.

const STATUS_TEXTS = {
  unsupported: "Use offline needs an https address.",
  saving: "Saving a copy for use offline…",
  saved: "✓ This book now works offline.",
  failed: "No copy could be saved for use offline.",
};

export class OfflineCopy {
  #status = "serviceWorker" in navigator ? "saving" : "unsupported";
  #scriptUrl;
  #onChange;

  /** `onChange` is called when `statusText` may have changed. */
  constructor(scriptUrl, onChange) {
    this.#scriptUrl = scriptUrl;
    this.#onChange = onChange;
    navigator.serviceWorker?.addEventListener("controllerchange", () => this.verify());
  }

  get statusText() {
    return STATUS_TEXTS[this.#status];
  }

  /** The service worker stores the copy again if any entry is missing, and reports each status. */
  async verify() {
    if (this.#status === "unsupported") return;
    try {
      const { active, installing, waiting } = await navigator.serviceWorker.register(this.#scriptUrl);
      const worker = active ?? (await waitForActivation(installing ?? waiting));
      const channel = new MessageChannel();
      channel.port1.addEventListener("message", ({ data }) => this.#setStatus(data));
      channel.port1.start();
      worker.postMessage("verify", [channel.port2]);
    } catch {
      this.#setStatus("failed");
    }
  }

  #setStatus(status) {
    this.#status = status;
    this.#onChange();
  }
}

function waitForActivation(worker) {
  return new Promise((resolve, reject) => {
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject(new Error("The service worker failed to install."));
    });
  });
}
