// Browsers keep about 16 WebGL contexts, so all boards draw with one and copy the result.
import { Box2, type Scene, Vector2, Vector4, WebGLRenderer } from "three";
import type { Viewpoint } from "./layout";

const RETRY_AFTER_LOSS_MS = 300;

class Gpu {
  /** Fires "restored" when it is worth drawing again after a lost context. */
  readonly events = new EventTarget();
  /** Whether WebGL runs without a GPU, as on remote desktops. Every pixel then costs time. */
  isSoftware = false;
  private renderer?: WebGLRenderer;
  private hasProbed = false;

  /** False if this browser gives us no WebGL. */
  get isAvailable(): boolean {
    if (this.renderer?.getContext().isContextLost()) this.discard();
    this.renderer ??= this.create();
    return this.renderer !== undefined;
  }

  /**
   * Renders `areas` of the stage, at `ratio` pixels per CSS pixel. The next call reuses the canvas.
   */
  render(
    scene: Scene,
    viewpoint: Viewpoint,
    ratio: number,
    areas: readonly Box2[],
  ): HTMLCanvasElement | undefined {
    const { renderer } = this;
    if (!renderer) return undefined;
    const canvas = renderer.domElement;
    const [width, height] = [
      Math.round(viewpoint.width * ratio),
      Math.round(viewpoint.height * ratio),
    ];
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    const whole = areas.reduce((box, area) => box.union(area), new Box2());
    const clear = (area: Box2, depth: number) => {
      const size = area.getSize(new Vector2()).multiplyScalar(ratio);
      renderer.setScissor(area.min.x * ratio, height - area.max.y * ratio, size.x, size.y);
      renderer.state.buffers.depth.setClear(depth);
      renderer.clear(area === whole, true, false);
    };
    // A pass has only one scissor box. Between the areas, a depth of 0 keeps pixels from being shaded.
    renderer.setScissorTest(true);
    clear(whole, 0);
    const scissor = renderer.getScissor(new Vector4());
    for (const area of areas) clear(area, 1);
    renderer.setScissor(scissor);
    renderer.render(scene, viewpoint.camera);
    return canvas;
  }

  private create(): WebGLRenderer | undefined {
    // Antialiasing can only be chosen when a context is made, so the first may be thrown away.
    let context = newContext(this.hasProbed && !this.isSoftware);
    if (context && !this.hasProbed) {
      this.hasProbed = true;
      this.isSoftware = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(
        driver(context),
      );
      if (!this.isSoftware) {
        context.getExtension("WEBGL_lose_context")?.loseContext();
        context = newContext(true);
      }
    }
    if (!context) return undefined;
    const canvas = context.canvas as HTMLCanvasElement;
    const renderer = new WebGLRenderer({ canvas, context });
    renderer.setClearAlpha(0);
    renderer.autoClear = false;
    canvas.addEventListener("webglcontextlost", () => {
      setTimeout(() => this.events.dispatchEvent(new Event("restored")), RETRY_AFTER_LOSS_MS);
    });
    return renderer;
  }

  private discard(): void {
    this.renderer?.dispose();
    this.renderer = undefined;
  }
}

function newContext(antialias: boolean): WebGL2RenderingContext | null {
  return document.createElement("canvas").getContext("webgl2", { antialias, stencil: false });
}

function driver(context: WebGL2RenderingContext): string {
  const details = context.getExtension("WEBGL_debug_renderer_info");
  return String(context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
}

export const gpu = new Gpu();
