// Reads one cell of the atlas, and at no zoom anything outside it.

// One level costs half as much as two, so this stays on whole ones as long as it can without a jump.
float mostly_whole(float level) {
  return level < 0.0 ? level : floor(level) + smoothstep(0.2, 0.4, fract(level));
}

#ifdef SHADING

uniform sampler2DArray u_atlas;

// `footprint` is in texels.
float level_for(float footprint) {
  const float sharpening = 0.4; // trilinear filtering blurs more than it must
  return log2(footprint) - sharpening;
}

// `cell` is x, y, width and height in texels. The result has premultiplied alpha.
vec4 read_level(vec4 cell, float page, vec2 uv, float level, bool nearest) {
  level = clamp(level, 0.0, clamp(floor(log2(min(cell.z, cell.w))) - 1.0, 0.0, ATLAS_TOP_LEVEL));
  vec2 place = cell.xy + uv * cell.zw;
  place = nearest && level == 0.0 ? floor(place) + 0.5 : place;

  // Keep between the middles of the outermost texels that lie wholly inside the cell, at the coarser level.
  float coarse = exp2(ceil(level));
  place = clamp(place, (ceil(cell.xy / coarse) + 0.5) * coarse, (floor((cell.xy + cell.zw) / coarse) - 0.5) * coarse);
  return textureLod(u_atlas, vec3(place / float(TEXTURE_SIDE), page), level);
}

vec4 read_cell(vec4 cell, float page, vec2 uv, float footprint, bool nearest) {
  return read_level(cell, page, uv, level_for(footprint), nearest);
}

#endif
