// The tray's shaders. Light is worked out per vertex, which is what software drawing can afford.
import { WELL } from "./layout";

const lighting = /* glsl */ `
  const vec3 TO_LIGHT = normalize(vec3(-0.3, 0.85, 0.5));
  const float AMBIENT = 0.4, DIRECT = 0.8;
  vec3 lit(vec3 color, vec3 at, vec3 facing) {
    float light = AMBIENT + DIRECT * max(dot(facing, TO_LIGHT), 0.0);
    vec3 halfway = normalize(TO_LIGHT + normalize(cameraPosition - at));
    float gloss = pow(max(dot(facing, halfway), 0.0), 28.0);
    // Gamma correction, which also makes the plastic's shadows warmer in colour.
    return color * pow(vec3(light / 1.1), vec3(0.42, 0.46, 0.54)) + gloss * 0.12;
  }
  vec4 onScreen(vec3 at) {
    return projectionMatrix * viewMatrix * vec4(at, 1.0);
  }`;

const plainFragment = /* glsl */ `
  varying vec4 vColor;
  void main() { gl_FragColor = vColor; }`;

const WARM_WHITE = "vec3(0.965, 0.955, 0.89)";

export const bodyShader = {
  vertexShader: /* glsl */ `${lighting}
    varying vec4 vColor;
    void main() {
      vColor = vec4(lit(${WARM_WHITE}, position, normal), 1.0);
      gl_Position = onScreen(position);
    }`,
  fragmentShader: plainFragment,
};

export const padlockShader = {
  vertexShader: /* glsl */ `${lighting}
    attribute float tone;
    attribute vec4 place; // xyz, scale
    attribute vec4 look;  // opacity
    varying vec4 vColor;
    void main() {
      vec3 at = place.xyz + position * place.w;
      vColor = vec4(lit(vec3(0.86, 0.87, 0.89) * tone, at, normal), look.x);
      gl_Position = onScreen(at);
    }`,
  fragmentShader: plainFragment,
};

export const wellShader = {
  vertexShader: /* glsl */ `${lighting}
    attribute vec4 place; // xyz, and where the roll's shadow ends
    attribute vec4 look;  // locked, lit, gold
    varying vec3 vColor;
    varying vec3 vShadow;
    void main() {
      vec3 at = place.xyz + position;
      vec3 color = mix(${WARM_WHITE} * vec3(0.9, 0.885, 0.86), vec3(0.6), look.x);
      vec3 glow = mix(vec3(0.5, 0.95, 0.78), vec3(1.1, 0.88, 0.3), look.z);
      color = mix(color, glow, look.y);
      vColor = mix(lit(color, at, normal), color, 0.35 * look.y);
      float depth = -position.y / ${WELL.depth};
      vShadow = vec3(position.z - place.w - 0.16 * depth, position.z + ${WELL.length / 2}, depth);
      gl_Position = onScreen(at);
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 vColor;
    varying vec3 vShadow;
    void main() {
      float underRoll = 1.0 - smoothstep(-0.08, 0.2, vShadow.x);
      float underBackWall = (1.0 - smoothstep(0.0, 0.45, vShadow.y)) * vShadow.z;
      gl_FragColor = vec4(vColor * (1.0 - 0.4 * underRoll - 0.1 * underBackWall), 1.0);
    }`,
};
