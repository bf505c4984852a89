// Reads one cell of the atlas, and at no zoom anything outside it.
#ifdef SHADING

uniform sampler2DArray u_atlas;

// `cell` is x, y, width and height in texels, and `footprint` is in texels. The result has premultiplied alpha.
vec4 read_cell(vec4 cell, float page, vec2 uv, float footprint, bool nearest) {
  const float sharpening = 0.4; // trilinear filtering blurs more than it must
  float top_level = clamp(floor(log2(min(cell.z, cell.w))) - 1.0, 0.0, ATLAS_TOP_LEVEL);
  float level = clamp(log2(footprint) - sharpening, 0.0, top_level);
  vec2 place = cell.xy + uv * cell.zw;
  place = nearest && level == 0.0 ? floor(place) + 0.5 : place;

  // Keep between the middles of the outermost texels that lie wholly inside the cell, at the coarser level.
  float coarse = exp2(ceil(level));
  place = clamp(place, (ceil(cell.xy / coarse) + 0.5) * coarse, (floor((cell.xy + cell.zw) / coarse) - 0.5) * coarse);
  return textureLod(u_atlas, vec3(place / float(TEXTURE_SIDE), page), level);
}

#endif
