// Breaks a shape into shards as plating breaks: the most strained piece tears in two along a jagged crack, again and
// again. Later cracks end on earlier ones, which gives angular slabs and slivers rather than Voronoi's round
// cells.
#include "assets/art/grid.h"
#include "base/hash.h"

#include <string.h>

#define PROFILE_STEPS 1024
#define MOMENT_SAMPLES 200
#define MAX_ATTEMPTS 6
#define BLAST_REACH 0.22 // of the square root of the shape's area
#define BLAST_STRAIN 22  // how many times more readily a piece tears at a blast, at full focus

// A run of the grid's `texels`.
typedef struct piece {
  int first, count;
  brs_vec2 center, axis; // from the first texel's centre; the direction in which it is longest
  double length, girth;  // standard deviations along that and across it
  brs_vec2 from_blast;
  double strain; // the highest tears next; 0 if it cannot tear
} piece;

typedef struct breaker {
  brs_grid *grid;
  const brs_fracture_def *def;
  piece pieces[BRS_MAX_SHARDS];
  int count;
  uint32_t draws;
} breaker;

typedef struct crack {
  brs_vec2 origin, direction;
  double step;
  float offsets[PROFILE_STEPS]; // sideways, at each step from the origin
  int steps;
} crack;

static double draw(breaker *b, double low, double high) {
  return brs_lerp(low, high, brs_random(b->def->seed, b->draws++));
}

static brs_vec2 position_of(const brs_grid *grid, brs_grid_point texel) {
  return (brs_vec2){texel.x * grid->texel.x, texel.y * grid->texel.y};
}

static void measure_shape(const brs_grid *grid, piece *p) {
  brs_vec2 sum = {0, 0};
  double xx = 0, xy = 0, yy = 0;
  int samples = 0;
  for (int i = 0; i < p->count; i += 1 + p->count / MOMENT_SAMPLES, samples++) {
    brs_vec2 at = position_of(grid, grid->texels[p->first + i]);
    sum = brs_add(sum, at);
    xx += at.x * at.x;
    xy += at.x * at.y;
    yy += at.y * at.y;
  }
  double share = 1.0 / brs_max(samples, 1);
  p->center = brs_mul(sum, share);
  xx = xx * share - p->center.x * p->center.x;
  xy = xy * share - p->center.x * p->center.y;
  yy = yy * share - p->center.y * p->center.y;
  double spread = brs_length((brs_vec2){(xx - yy) / 2, xy}), least = grid->texel.x * grid->texel.y / 12;
  p->axis = brs_direction(brs_atan2(2 * xy, xx - yy) / 2);
  p->length = sqrt(brs_max((xx + yy) / 2 + spread, least));
  p->girth = sqrt(brs_max((xx + yy) / 2 - spread, least));
}

// From 1 at a blast to 0 far from them all.
static double measure_exposure(const breaker *b, piece *p) {
  const brs_grid *grid = b->grid;
  brs_vec2 center = brs_add(brs_texel_center(grid, 0, 0), p->center);
  p->from_blast = (brs_vec2){0, 0};
  if (b->def->blast_count == 0)
    return 0;
  for (int i = 0; i < b->def->blast_count; i++) {
    brs_vec2 away = brs_sub(center, b->def->blasts[i]);
    if (i == 0 || brs_dot(away, away) < brs_dot(p->from_blast, p->from_blast))
      p->from_blast = away;
  }
  double reach = BLAST_REACH * sqrt(grid->solid_count * grid->texel.x * grid->texel.y);
  double gap = brs_max(brs_length(p->from_blast) - p->girth, 0) / reach;
  return brs_exp(-brs_min(2 * gap, 30));
}

static void set_piece(breaker *b, int index, int first, int count) {
  piece *p = &b->pieces[index];
  *p = (piece){.first = first, .count = count};
  measure_shape(b->grid, p);
  double exposure = measure_exposure(b, p), luck = draw(b, 0, 1);
  double frailty = brs_lerp(1, 0.22 + luck * luck, b->def->variety);
  double slenderness = brs_clamp(p->length / p->girth / 4, 1, 3); // a needle snaps
  p->strain = count > 1 ? count * frailty * slenderness * (1 + BLAST_STRAIN * b->def->focus * exposure) : 0;
}

// Most cracks cross the piece. Some run out from a blast, some along the plating's seams, and some peel off a sliver.
static brs_vec2 choose_direction(breaker *b, const piece *p) {
  brs_vec2 across = {-p->axis.y, p->axis.x};
  double kind = draw(b, 0, 1), distance = brs_length(p->from_blast);
  if (!b->def->crosswise && kind < b->def->variety && p->length < 2.6 * p->girth) {
    if (kind < 0.2)
      return brs_rotate(p->axis, brs_direction(draw(b, -0.3, 0.3)));
    if (kind < 0.45 && distance > 0)
      return brs_rotate(brs_mul(p->from_blast, 1 / distance), brs_direction(draw(b, -0.2, 0.2)));
    if (kind < 0.6)
      return fabs(across.x) > fabs(across.y) ? (brs_vec2){1, 0} : (brs_vec2){0, 1};
  }
  double slant = brs_lerp(0.45, 0.9, b->def->variety);
  return brs_rotate(across, brs_direction(draw(b, -slant, slant)));
}

// Adds straight stretches that swing from side to side, of which some are so short as to be notches.
static void add_zigzag(breaker *b, crack *c, double stretch, double swing) {
  double side = draw(b, -1, 1) < 0 ? -1 : 1, from = side * swing * draw(b, 0, 1);
  for (int i = 0; i < c->steps;) {
    double luck = draw(b, 0, 1);
    int steps = 1 + (int)(stretch * (luck < 0.25 ? 0.2 : 1.6 * luck) / c->step);
    side = -side;
    double to = side * swing * draw(b, -0.2, 1);
    for (int k = 0; k < steps && i < c->steps; k++)
      c->offsets[i++] += (float)brs_lerp(from, to, (double)k / steps);
    from = to;
  }
}

static void lay_crack(breaker *b, const piece *p, crack *c) {
  c->direction = choose_direction(b, p);
  brs_vec2 normal = {-c->direction.y, c->direction.x};
  double lengthwise = brs_dot(c->direction, p->axis), crosswise = brs_dot(normal, p->axis);
  double along = brs_length((brs_vec2){p->length * lengthwise, p->girth * crosswise});
  double aside = brs_length((brs_vec2){p->length * crosswise, p->girth * lengthwise});
  double texel = brs_min(b->grid->texel.x, b->grid->texel.y), span = 6 * along + 4 * texel;
  double off_center = brs_lerp(0.45, 0.85, b->def->variety);

  c->origin = brs_mul_add(p->center, normal, aside * draw(b, -off_center, off_center));
  c->origin = brs_mul_add(c->origin, c->direction, -span / 2);
  c->step = brs_max(texel / 2, span / PROFILE_STEPS);
  c->steps = (int)brs_min(span / c->step, PROFILE_STEPS);
  memset(c->offsets, 0, c->steps * sizeof c->offsets[0]);
  double size = brs_min(along, 1.5 * aside);
  add_zigzag(b, c, 1.1 * along, 0.4 * size);
  double tooth = sqrt(size * texel);
  add_zigzag(b, c, 1.9 * tooth, 0.5 * tooth);
}

// Moves the texels on one side of the crack to the front, and counts them.
static int partition(const brs_grid *grid, const piece *p, const crack *c) {
  brs_grid_point *texels = grid->texels + p->first;
  double per_step = 1 / c->step, last_step = c->steps - 1;
  int front = 0;
  for (int i = 0; i < p->count; i++) {
    brs_grid_point texel = texels[i];
    brs_vec2 at = brs_sub(position_of(grid, texel), c->origin);
    int step = (int)brs_clamp(brs_dot(at, c->direction) * per_step, 0, last_step);
    if (brs_cross(c->direction, at) < c->offsets[step]) {
      texels[i] = texels[front];
      texels[front++] = texel;
    }
  }
  return front;
}

static void tear(breaker *b, int index) {
  piece p = b->pieces[index];
  int least = 1 + (int)(p.count * brs_lerp(0.25, 0.1, b->def->variety));
  for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    crack c;
    lay_crack(b, &p, &c);
    int front = partition(b->grid, &p, &c);
    if (front >= least && p.count - front >= least) {
      set_piece(b, index, p.first, front);
      set_piece(b, b->count++, p.first + front, p.count - front);
      return;
    }
  }
  b->pieces[index].strain = 0;
}

static int count_islands(const brs_grid *grid, int parts, int least_size, int *dust) {
  int islands = 0;
  *dust = 0;
  for (int i = 0; i < parts; i++) {
    islands += grid->part_size[i] >= least_size;
    *dust += grid->part_size[i] >= least_size ? 0 : grid->part_size[i];
  }
  return islands;
}

// Each island is a piece. Specks are left out, unless they are most of the shape: then together they make one piece.
static void start_from_islands(breaker *b) {
  brs_grid *grid = b->grid;
  if (!b->def->keeps_labels)
    memset(grid->label, 0, grid->count);
  int parts = brs_find_parts(grid), least_size = 1 + (int)(grid->solid_count * b->def->speck), dust;
  while (count_islands(grid, parts, least_size, &dust) + (2 * dust > grid->solid_count) > b->def->limit)
    least_size += 1 + least_size / 4;

  int *piece_of = grid->queue, ends[BRS_MAX_SHARDS] = {0}, total = 0;
  int dust_piece = 2 * dust > grid->solid_count ? b->count++ : -1;
  for (int i = 0; i < parts; i++) {
    piece_of[i] = grid->part_size[i] >= least_size ? b->count++ : dust_piece;
    if (piece_of[i] >= 0)
      b->pieces[piece_of[i]].count += grid->part_size[i];
  }
  for (int i = 0; i < b->count; i++) {
    ends[i] = total;
    total += b->pieces[i].count;
  }
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++, i++)
      if (grid->part[i] >= 0 && piece_of[grid->part[i]] >= 0)
        grid->texels[ends[piece_of[grid->part[i]]]++] = (brs_grid_point){(uint16_t)x, (uint16_t)y};
  for (int i = 0; i < b->count; i++)
    set_piece(b, i, ends[i] - b->pieces[i].count, b->pieces[i].count);
}

static void write_labels(const breaker *b) {
  brs_grid *grid = b->grid;
  memset(grid->label, BRS_NO_LABEL, grid->count);
  for (int i = 0; i < b->count; i++)
    for (int k = 0; k < b->pieces[i].count; k++) {
      brs_grid_point texel = grid->texels[b->pieces[i].first + k];
      grid->label[texel.y * grid->width + texel.x] = (uint8_t)i;
    }
}

// A crack across a concave piece can leave one side in several parts. Only the largest keeps its label.
static void disown_offcuts(brs_grid *grid) {
  int largest[BRS_NO_LABEL + 1];
  memset(largest, -1, sizeof largest);
  brs_find_parts(grid);
  for (int i = 0; i < grid->count; i++) {
    int part = grid->part[i], *best = &largest[grid->label[i]];
    if (part >= 0 && (*best < 0 || grid->part_size[part] > grid->part_size[*best]))
      *best = part;
  }
  for (int i = 0; i < grid->count; i++)
    if (grid->part[i] != largest[grid->label[i]])
      grid->label[i] = BRS_NO_LABEL;
}

static int find_neighbours(const brs_grid *grid, int index, int neighbours[4]) {
  static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  int x = index % grid->width, y = index / grid->width, count = 0;
  for (int k = 0; k < 4; k++)
    if (brs_is_solid(grid, x + steps[k][0], y + steps[k][1]))
      neighbours[count++] = index + steps[k][0] + steps[k][1] * grid->width;
  return count;
}

// Shards grow into the unlabelled hull that they touch.
static void adopt_offcuts(brs_grid *grid) {
  int end = 0, around[4];
  memset(grid->marks, 0, grid->count);
  for (int i = 0; i < grid->count; i++) {
    if (grid->label[i] != BRS_NO_LABEL || grid->cover[i] < grid->solid)
      continue;
    for (int k = find_neighbours(grid, i, around) - 1; k >= 0; k--)
      if (grid->label[around[k]] != BRS_NO_LABEL && !grid->marks[around[k]]) {
        grid->marks[around[k]] = 1;
        grid->queue[end++] = around[k];
      }
  }
  for (int next = 0; next < end; next++)
    for (int k = find_neighbours(grid, grid->queue[next], around) - 1; k >= 0; k--)
      if (grid->label[around[k]] == BRS_NO_LABEL) {
        grid->label[around[k]] = grid->label[grid->queue[next]];
        grid->queue[end++] = around[k];
      }
}

void brs_spread_labels(brs_grid *grid) {
  adopt_offcuts(grid);
  for (int i = 0; i < grid->count; i++)
    grid->marks[i] = grid->label[i] != BRS_NO_LABEL;
  brs_measure_distances(grid);
  for (int i = 0; i < grid->count; i++)
    grid->label[i] = grid->label[grid->nearest[i]];
}

int brs_fracture(brs_grid *grid, const brs_fracture_def *def) {
  breaker b = {.grid = grid, .def = def};
  start_from_islands(&b);
  while (b.count < def->count && b.count < def->limit) {
    int weakest = 0;
    for (int i = 1; i < b.count; i++)
      weakest = b.pieces[i].strain > b.pieces[weakest].strain ? i : weakest;
    if (b.pieces[weakest].strain == 0)
      break;
    tear(&b, weakest);
  }
  write_labels(&b);
  disown_offcuts(grid);
  brs_spread_labels(grid);
  return b.count;
}
