import {
  BufferGeometry,
  CanvasTexture,
  Float32BufferAttribute,
  LinearMipmapNearestFilter,
  ShaderMaterial,
  type Vector3,
} from "three";
import { Instances } from "./instances";
import { COIN_LEAN, COIN_RADIUS } from "./layout";
import {
  ATLAS,
  type CoinStyle,
  EDGE,
  EDGE_SWEEP,
  FACE,
  isSameCoinStyle,
  paintAtlas,
} from "./metal";

export interface CoinPose {
  position: Vector3;
  tier: number;
  pitch: number;
  scale: number;
  glow: number;
  opacity: number;
  /** A coin of the next deal. Its face is nearly clear, so as not to tint the real one behind. */
  isGhost?: boolean;
  /** It rests behind another resting coin, which hides all but the top of its face. */
  isBuried?: boolean;
}

const MOST_COINS = 15 * 15 + 100;
const SEGMENTS = { whole: 28, buried: 16 };
/** How much of a buried coin's face can show above the coin in front, in radii. */
const CRESCENT = 0.22;

/**
 * A face and the upper part of the edge: the camera never moves, so no more is ever seen.
 * The shape for buried coins is coarser, and has only a crescent of the face.
 */
function coinShape(kind: keyof typeof SEGMENTS): BufferGeometry {
  const segments = SEGMENTS[kind];
  const positions: number[] = [];
  const texels: number[] = [];
  const triangles: number[] = [];
  const add = (x: number, y: number, z: number, u: number, v: number) => {
    texels.push(u, v);
    return positions.push(x, y, z) / 3 - 1;
  };
  const step = (2 * Math.PI) / segments;
  const addToFace = (corner: number, drop = 0) => {
    const [x, y] = [Math.sin(corner * step), Math.cos(corner * step) - drop];
    return add(x, y, 0, FACE.x + x * FACE.radius, FACE.y - y * FACE.radius);
  };
  if (kind === "buried") {
    for (let corner = -segments / 4; corner <= segments / 4; corner++) {
      const [top, low] = [addToFace(corner), addToFace(corner, CRESCENT)];
      if (top > 0) triangles.push(top - 2, low - 2, low, top - 2, low, top);
    }
  } else {
    for (let corner = 0; corner < segments; corner++) addToFace(corner);
    // Bands across the face are wider than a fan's slivers, and software draws them faster.
    triangles.push(0, segments - 1, 1);
    for (let right = 1; right < segments / 2; right++) {
      const left = segments - right;
      triangles.push(right, left, left - 1);
      if (right + 1 < left - 1) triangles.push(right, left - 1, right + 1);
    }
  }

  const reach = Math.round(EDGE_SWEEP / step);
  for (let corner = -reach; corner <= reach; corner++) {
    const u = EDGE.left + EDGE.width * (0.5 + corner / (2 * reach));
    const [x, y] = [Math.sin(corner * step), Math.cos(corner * step)];
    const back = add(x, y, -1, u, EDGE.top);
    const front = add(x, y, 0, u, EDGE.top + EDGE.height);
    if (corner > -reach) triangles.push(back - 2, front - 2, front, back - 2, front, back);
  }
  return new BufferGeometry()
    .setIndex(triangles)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("texel", new Float32BufferAttribute(texels, 2));
}

const vertexShader = /* glsl */ `
  attribute vec2 texel;
  attribute vec4 place; // xyz, scale
  attribute vec4 look;  // tier, pitch, glow, opacity
  varying vec2 vUv;
  varying vec2 vLight;
  varying vec3 vShape;
  const float LEAN = ${COIN_LEAN};
  void main() {
    vShape = position;
    vec3 local = position * vec3(vec2(${COIN_RADIUS}), look.y * cos(LEAN)) * place.w;
    local.yz = mat2(cos(LEAN), -sin(LEAN), sin(LEAN), cos(LEAN)) * local.yz;
    float row = floor((look.x - 0.5) / ${ATLAS.columns}.0);
    vec2 cell = vec2(look.x - 1.0 - row * ${ATLAS.columns}.0, row);
    vUv = (cell * vec2(${ATLAS.cellWidth}, ${ATLAS.cellHeight}) + texel) / vec2(${ATLAS.width}, ${ATLAS.height});
    // The sheen leans toward the middle of the tray, so it slides across a coin that moves.
    vLight = vec2(look.z - 0.022 * position.x * place.x, look.w);
    gl_Position = projectionMatrix * viewMatrix * vec4(place.xyz + local, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D atlas;
  varying vec2 vUv;
  varying vec2 vLight;
  varying vec3 vShape;
  void main() {
    gl_FragColor = vec4(texture2D(atlas, vUv).rgb + vLight.x, vLight.y);
    #ifdef GHOST
      bool isFace = vShape.z > -0.001;
      float rim = smoothstep(0.84, 0.9, length(vShape.xy));
      gl_FragColor.a *= isFace ? mix(0.25, 1.6, rim) : 0.6;
    #endif
  }`;

export class Coins {
  private readonly atlas: { value: CanvasTexture | null } = { value: null };
  private readonly solid = this.instances("whole", false);
  private readonly buried = this.instances("buried", false);
  private readonly fading = this.instances("whole", true);
  private readonly ghosts = this.instances("whole", true, { GHOST: true });
  private coinStyle?: CoinStyle;
  readonly meshes = [this.solid.mesh, this.buried.mesh, this.fading.mesh, this.ghosts.mesh];

  /**
   * Sets the coins to draw. List nearer coins first: what they hide then costs less.
   * With `isCoarse`, buried coins get their cheaper shape.
   */
  show(poses: readonly CoinPose[], coinStyle: CoinStyle, isCoarse: boolean): void {
    this.useCoinage(coinStyle);
    this.solid.clear();
    this.buried.clear();
    this.fading.clear();
    this.ghosts.clear();
    for (const { position, scale, tier, pitch, glow, opacity, isGhost, isBuried } of poses) {
      const opaque = isCoarse && isBuried ? this.buried : this.solid;
      const instances = isGhost ? this.ghosts : opacity < 1 ? this.fading : opaque;
      instances.add(position, scale, [tier, pitch, glow, opacity]);
    }
  }

  dispose(): void {
    this.atlas.value?.dispose();
  }

  private useCoinage(coinStyle: CoinStyle): void {
    if (isSameCoinStyle(coinStyle, this.coinStyle)) return;
    this.coinStyle = coinStyle;
    this.dispose();
    const settings = { flipY: false, minFilter: LinearMipmapNearestFilter };
    this.atlas.value = Object.assign(new CanvasTexture(paintAtlas(coinStyle)), settings);
  }

  private instances(kind: keyof typeof SEGMENTS, transparent: boolean, defines = {}): Instances {
    const uniforms = { atlas: this.atlas };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      transparent,
      defines,
    });
    return new Instances(coinShape(kind), material, MOST_COINS, kind === "buried" ? 0.5 : 0);
  }
}
