import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type ShaderMaterial,
  type Vector3,
} from "three";

/** Many copies of one shape in one draw call. Each has a `place` (xyz, w) and a `look`. */
export class Instances {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly places: InstancedBufferAttribute;
  private readonly looks: InstancedBufferAttribute;

  constructor(shape: BufferGeometry, material: ShaderMaterial, most: number, renderOrder: number) {
    const geometry = new InstancedBufferGeometry();
    geometry.index = shape.index;
    geometry.attributes = { ...shape.attributes };
    const attribute = () =>
      new InstancedBufferAttribute(new Float32Array(most * 4), 4).setUsage(DynamicDrawUsage);
    this.places = attribute();
    this.looks = attribute();
    geometry.setAttribute("place", this.places).setAttribute("look", this.looks);
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder });
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = false;
  }

  add({ x, y, z }: Vector3, w: number, look: readonly [number, number, number, number]): void {
    const { geometry } = this.mesh;
    if (geometry.instanceCount === this.places.count) return;
    this.places.setXYZW(geometry.instanceCount, x, y, z, w);
    this.looks.setXYZW(geometry.instanceCount, ...look);
    geometry.instanceCount += 1;
    this.mesh.visible = this.places.needsUpdate = this.looks.needsUpdate = true;
  }
}
