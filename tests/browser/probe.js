// Runs before any page script, so that tests can watch what a page can't be asked afterwards.
(() => {
  const probe = {
    contexts: [],
    drawCalls: 0,
    audioContexts: 0,
    tones: 0,
    floats: [],
    hasWebGL: true,
    latency: 0,
    /** While this is a list, messages to widgets wait in it. */
    held: null,
    /** While this is true, kernels' sockets lose all that they carry, both ways. */
    isCutOff: false,
    release() {
      for (const send of probe.held?.splice(0) ?? []) send();
      probe.held = null;
    },
  };
  window.probe = probe;

  const wrap = (owner, name, wrapper) => {
    const original = owner[name];
    owner[name] = function (...values) {
      return wrapper(() => original.apply(this, values), ...values);
    };
  };
  const count = (owner, name, counter) =>
    wrap(owner, name, (call) => {
      probe[counter] += 1;
      return call();
    });

  wrap(HTMLCanvasElement.prototype, "getContext", (call, kind) => {
    if (!kind.includes("webgl")) return call();
    const context = probe.hasWebGL ? call() : null;
    if (context && !probe.contexts.includes(context)) probe.contexts.push(context);
    return context;
  });
  for (const name of ["drawArrays", "drawElements"]) {
    count(WebGL2RenderingContext.prototype, name, "drawCalls");
    count(WebGL2RenderingContext.prototype, `${name}Instanced`, "drawCalls");
  }

  count(AudioScheduledSourceNode.prototype, "start", "tones");
  window.AudioContext = class extends AudioContext {
    constructor(...values) {
      super(...values);
      probe.audioContexts += 1;
      probe.speakers = this;
    }
  };

  wrap(WebSocket.prototype, "send", (send, data) => {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (probe.isCutOff && text.includes('"msg_type"')) return;
    if (!text.includes('"comm_msg"')) send();
    else if (probe.held) probe.held.push(send);
    else if (probe.latency) setTimeout(send, probe.latency);
    else send();
  });

  window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
      super(url, ...rest);
      if (!String(url).includes("/api/kernels/")) return;
      probe.kernelSocket = this;
      this.addEventListener("message", (event) => probe.isCutOff && event.stopImmediatePropagation());
    }
  };

  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node.classList?.contains("coinrush-float")) probe.floats.push(node.textContent);
    }
  }).observe(document, { childList: true, subtree: true });
})();
