// OpenGL ES 3.0, as much of it as the renderer calls, on a page's WebGL 2 context.
//
// C knows objects by number. The renderer's own keep theirs. The page's get one for the length of a call, when C asks
// what is bound, so that it can bind them again.
import { allocate, heap, readText, view } from './engine.js';

type Gl = WebGL2RenderingContext;
type Import = (...numbers: number[]) => unknown;

/** The number of the texture that `enter` is given. */
export const SCENE_TEXTURE = 1 << 30;
const NUM_EXTENSIONS = 0x821d;

let gl: Gl;
let own: (object | null)[];
let pages: (object | null)[] = [];

/** Runs calls of the renderer whose objects these are. */
export function enter<T>(context: Gl, objects: (object | null)[], sceneTexture: WebGLTexture | null, calls: () => T): T {
  [gl, own, pages] = [context, objects, [sceneTexture]];
  const leftOn = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter(name => gl.getParameter(name));
  for (const name of leftOn) gl.pixelStorei(name, false);
  try {
    return calls();
  } finally {
    for (const name of leftOn) gl.pixelStorei(name, true);
    pages = [];
  }
}

// WebGL refuses a null where it needs an object, so the types may pass over it.
const object = (name: number): object => (name >= SCENE_TEXTURE ? pages[name - SCENE_TEXTURE] : (own[name] ?? null)) as object;

function keep(made: object | null): number {
  return made ? own.push(made) - 1 : 0;
}

function numberOf(value: unknown): number {
  if (typeof value !== 'object' || !value) return Number(value);
  return SCENE_TEXTURE + (pages.includes(value) ? pages.indexOf(value) : pages.push(value) - 1);
}

function answer(name: number): number[] {
  const value: unknown = name === NUM_EXTENSIONS ? 1 : gl.getParameter(name);
  return ArrayBuffer.isView(value) || Array.isArray(value) ? Array.from(value as number[], Number) : [numberOf(value)];
}

const integers = (at: number, count: number): Int32Array => new Int32Array(heap.buffer, at, count);

function writeText(text: string | null, capacity: number, at: number): number {
  heap[at + new TextEncoder().encodeInto(text ?? '', heap.subarray(at, at + capacity - 1)).written] = 0;
  return at;
}

const constants = new Map<string, number>();
function constant(text: string): number {
  const at = constants.get(text) ?? writeText(text, text.length + 1, allocate(text.length + 1));
  constants.set(text, at);
  return at;
}

function pixels(type: number, at: number): ArrayBufferView {
  if (type === gl.UNSIGNED_BYTE) return heap.subarray(at);
  return new (type === gl.FLOAT ? Float32Array : Uint32Array)(heap.buffer, at);
}

function objectsOf(kind: 'Buffer' | 'Framebuffer' | 'Sampler' | 'Texture' | 'VertexArray'): Record<string, Import> {
  return {
    [`glGen${kind}s`]: (count, at) => { integers(at, count).set(Array.from({ length: count }, () => keep(gl[`create${kind}`]()))); },
    [`glDelete${kind}s`]: (count, at) => {
      for (const name of integers(at, count)) {
        gl[`delete${kind}`](object(name));
        own[name] = null;
      }
    },
  };
}

// Each of these takes numbers alone, but for objects at these places.
const DIRECT = {
  activeTexture: [], attachShader: [0, 1], bindBuffer: [1], bindBufferBase: [2], bindBufferRange: [2], bindFramebuffer: [1],
  bindSampler: [1], bindTexture: [1], bindVertexArray: [0], blendEquation: [], blendEquationSeparate: [],
  blendFuncSeparate: [], blitFramebuffer: [], checkFramebufferStatus: [], colorMask: [], compileShader: [0],
  deleteProgram: [0], deleteShader: [0], disable: [], drawArrays: [], drawArraysInstanced: [], drawElementsInstanced: [],
  enable: [], enableVertexAttribArray: [], framebufferTexture2D: [3], getError: [], isEnabled: [], isProgram: [0], isTexture: [0],
  linkProgram: [0], pauseTransformFeedback: [], pixelStorei: [], readBuffer: [], resumeTransformFeedback: [],
  samplerParameteri: [0], scissor: [], texParameteri: [], texStorage2D: [], uniform1i: [0], useProgram: [0],
  vertexAttribIPointer: [], viewport: [],
} satisfies Partial<Record<keyof Gl, number[]>>;

function direct([name, places]: [string, number[]]): [string, Import] {
  return [`gl${name.charAt(0).toUpperCase()}${name.slice(1)}`, (...values: unknown[]) => {
    for (const place of places) values[place] = object(values[place] as number);
    return (gl[name as keyof typeof DIRECT] as (...all: unknown[]) => unknown)(...values);
  }];
}

export const webglImports: Record<string, Import> = {
  ...Object.fromEntries(Object.entries(DIRECT).map(direct)),
  ...objectsOf('Buffer'), ...objectsOf('Framebuffer'), ...objectsOf('Sampler'), ...objectsOf('Texture'), ...objectsOf('VertexArray'),

  glGetString: () => constant('OpenGL ES 3.0 (WebGL 2)'),
  glGetStringi: () => constant('GL_EXT_color_buffer_float'),
  glGetIntegerv: (name, at) => { answer(name).forEach((value, i) => { view.setInt32(at + 4 * i, value, true); }); },
  glGetFloatv: (name, at) => { answer(name).forEach((value, i) => { view.setFloat32(at + 4 * i, value, true); }); },
  glGetBooleanv: (name, at) => { heap.set(answer(name), at); },
  glGetInteger64v: (name, at) => { view.setBigInt64(at, BigInt(answer(name)[0] ?? 0), true); },
  glGetIntegeri_v: (name, index, at) => { view.setInt32(at, numberOf(gl.getIndexedParameter(name, index)), true); },
  glGetInteger64i_v: (name, index, at) => { view.setBigInt64(at, BigInt(numberOf(gl.getIndexedParameter(name, index))), true); },
  glGetFramebufferAttachmentParameteriv: (target, attachment, name, at) => {
    view.setInt32(at, numberOf(gl.getFramebufferAttachmentParameter(target, attachment, name)), true);
  },
  glGetBufferParameteri64v: (target, name, at) => { view.setBigInt64(at, BigInt(numberOf(gl.getBufferParameter(target, name))), true); },

  glCreateProgram: () => keep(gl.createProgram()),
  glCreateShader: kind => keep(gl.createShader(kind)),
  glShaderSource: (shader, count, at) => { gl.shaderSource(object(shader), Array.from(integers(at, count), readText).join('')); },
  glGetProgramiv: (program, name, at) => { view.setInt32(at, numberOf(gl.getProgramParameter(object(program), name)), true); },
  glGetShaderInfoLog: (shader, capacity, _length, at) => writeText(gl.getShaderInfoLog(object(shader)), capacity, at),
  glGetProgramInfoLog: (program, capacity, _length, at) => writeText(gl.getProgramInfoLog(object(program)), capacity, at),
  glGetUniformLocation: (program, name) => keep(gl.getUniformLocation(object(program), readText(name))),
  glUniform4uiv: (location, count, at) => { gl.uniform4uiv(object(location), new Uint32Array(heap.buffer, at, 4 * count)); },

  glFlush: () => { gl.flush(); },
  glBufferData: (target, size, at, usage) => { gl.bufferData(target, heap.subarray(at, at + size), usage); },
  glDrawBuffers: (count, at) => { gl.drawBuffers([...integers(at, count)]); },
  glClearBufferfv: (buffer, index, at) => { gl.clearBufferfv(buffer, index, new Float32Array(heap.buffer, at, 4)); },
  glTexImage2D: (target, level, format, width, height, border, layout, type, at) => {
    gl.texImage2D(target, level, format, width, height, border, layout, type, at ? pixels(type, at) : null);
  },
  glTexImage3D: (target, level, format, width, height, depth, border, layout, type, at) => {
    gl.texImage3D(target, level, format, width, height, depth, border, layout, type, at ? pixels(type, at) : null);
  },
  glTexSubImage2D: (target, level, x, y, width, height, layout, type, at) => {
    gl.texSubImage2D(target, level, x, y, width, height, layout, type, pixels(type, at));
  },
  glTexSubImage3D: (target, level, x, y, z, width, height, depth, layout, type, at) => {
    gl.texSubImage3D(target, level, x, y, z, width, height, depth, layout, type, pixels(type, at));
  },
};
