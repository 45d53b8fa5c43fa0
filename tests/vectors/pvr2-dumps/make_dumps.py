"""Writes synthetic Dreamcast frame dumps (video memory + registers). Needs numpy.

    make_dumps.py FOLDER SCENE:SEED ...     writes FOLDER/SCENE_SEED.pvrdmp
    make_dumps.py --list                    names the scenes

Every texture and mesh is computed here. Section numbers refer to docs/hardware/pvr2.md. It makes inputs only, no pictures.
"""
import gzip, math, random, struct, sys
import numpy as np

OP, OP_VOL, TR, TR_VOL, PT = range(5)
ARGB1555, RGB565, ARGB4444, YUV, BUMP, PAL4, PAL8 = range(7)
SCENES = {}


def bits(x): return struct.unpack('<I', struct.pack('<f', x))[0]
def real(w): return struct.unpack('<f', struct.pack('<I', w))[0]
def argb(a, r, g, b): return sum(max(0, min(255, int(c))) << s for c, s in ((a, 24), (r, 16), (g, 8), (b, 0)))
def isp(depth=6, cull=0, no_z=0, gouraud=1, offset=0, uv16=0, mip_ref=0):
    return depth << 29 | cull << 27 | no_z << 26 | offset << 24 | gouraud << 23 | uv16 << 22 | mip_ref << 20
def tsp(blend=(1, 0), select=0, fog=2, clamp=0, alpha=1, no_tex_alpha=0, wrap=0, filt=1, supersample=0, bias=4, instr=3):
    return (blend[0] << 29 | blend[1] << 26 | select << 24 | fog << 22 | clamp << 21 | alpha << 20 | no_tex_alpha << 19
            | wrap << 15 | filt << 13 | supersample << 12 | bias << 8 | instr << 6)
OVER, ADD, MULTIPLY = (4, 5), (1, 1), (2, 0)


# ---- textures -------------------------------------------------------------------------------------------------------

def noise(rng, w, h, cells):
    grid = np.array([[rng.random() for _ in range(cells)] for _ in range(cells)])
    def axis(n):
        p = np.arange(n) * cells / n; i = p.astype(int); f = p - i
        return i, (i + 1) % cells, f * f * (3 - 2 * f)
    (x0, x1, fx), (y0, y1, fy) = axis(w), axis(h)
    rows = grid[:, x0] * (1 - fx) + grid[:, x1] * fx
    return rows[y0] * (1 - fy)[:, None] + rows[y1] * fy[:, None]

def pattern(rng, w, h, holes=False):
    """Checks over coloured noise, as h x w x ARGB. With holes, about half of the alpha is 0."""
    y, x = np.mgrid[:h, :w]
    check = ((x // max(1, w // 4) + y // max(1, h // 4)) & 1) * .4 + .6
    a = noise(rng, w, h, 4)
    a = np.clip((a - np.median(a)) * 2500 + 128, 0, 255) if holes else 70 + 185 * a
    return np.dstack([a] + [(30 + 225 * noise(rng, w, h, 3 + k)) * check for k in range(3)])

def bricks(rng, n, rows=4):
    y, x = np.mgrid[:n, :n] / n * rows
    x = (x / 2 + (y.astype(int) & 1) / 2) % 1
    edge = np.minimum(np.minimum(x, 1 - x) * 2, np.minimum(y % 1, 1 - y % 1))
    return np.clip(edge * 7, 0, 1) * (.75 + .25 * noise(rng, n, n, 16))

def tint(height, dark, light):
    return np.dstack([np.full(height.shape, 255.)] + [d + (l - d) * height for d, l in zip(dark, light)])

def pack(image, fmt):
    if fmt == BUMP:
        h = image[..., 2] / 255 * image.shape[1] / 28
        dx, dy = np.roll(h, 1, 1) - np.roll(h, -1, 1), np.roll(h, 1, 0) - np.roll(h, -1, 0)
        s = np.minimum(255, np.arctan2(1, np.hypot(dx, dy)) * 510 / math.pi).astype(int)
        return s << 8 | (np.arctan2(dy, dx) * 128 / math.pi).astype(int) & 255
    a, r, g, b = np.moveaxis(np.clip(image, 0, 255).astype(int), 2, 0)
    if fmt == ARGB1555: return a >> 7 << 15 | r >> 3 << 10 | g >> 3 << 5 | b >> 3
    if fmt == RGB565: return r >> 3 << 11 | g >> 2 << 5 | b >> 3
    if fmt == ARGB4444: return a >> 4 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4
    if fmt == YUV: return g << 8 | np.where(np.arange(g.shape[1]) & 1, r, b)
    return g >> 4 if fmt == PAL4 else g

def twiddle(texels):
    h, w = texels.shape
    y, x = np.mgrid[:h, :w]
    n = min(w, h).bit_length() - 1
    index = ((x | y) >> n) << 2 * n
    for k in range(n): index |= (y >> k & 1) << 2 * k | (x >> k & 1) << 2 * k + 1
    out = np.zeros(w * h, int); out[index.ravel()] = texels.ravel()
    return out

def to_bytes(texels, fmt):
    if fmt == PAL4: return (texels[::2] | texels[1::2] << 4).astype('u1')
    return texels.astype('u1') if fmt == PAL8 else texels.astype('<u2').view('u1')


# ---- a frame --------------------------------------------------------------------------------------------------------

class Frame:
    """Collects primitives, then lays them out as the Tile Accelerator would (sections 11.3 and 17)."""

    def __init__(self, rng, width=128, height=96):
        self.rng, self.width, self.height = rng, width, height
        self.cols, self.rows = (width + 31) // 32, (height + 31) // 32
        self.bank = rng.choice((0, 0x400000))
        self.block = rng.choice((8, 16, 32))
        self.params, self.passes, self.volume_box = [], [], None
        self.texture_memory, self.next_texture = np.zeros(8 << 20, 'u1'), 0x680000
        self.tiles = [(x, y) for x in range(self.cols) for y in range(self.rows)]
        self.regs = {0x20: self.bank, 0x2c: self.bank + 0x1e8000, 0x30: 0x101, 0x60: 0x200000 + self.bank, 0x74: 0x180,
                     0x78: bits(.2), 0x7c: 0x27df77, 0x80: 7, 0x88: bits(1e-5), 0x98: 0x800408, 0xb0: 0xb0c4d8, 0xb4: 0xe07030,
                     0xb8: 0xc806, 0xbc: 0xffffffff, 0xf4: 0x400, 0x118: 0x8040, 0x11c: 0x80}
        self.output(6, width, height)
        self.background = (isp(), tsp(), None, [(0, 0, 1e-5, 0, 0, 0xff18202c, 0), (width, 0, 1e-5, 0, 0, 0xff283044, 0),
                                                (0, height, 1e-5, 0, 0, 0xff403848, 0)])
        self.background_at, self.background_shadow, self.prefill, self.relight = None, False, False, True
        self.new_pass()

    def output(self, mode, width, height, dither=0):
        size = width * (2, 2, 2, 2, 3, 4, 4)[mode]
        self.regs.update({0x48: 0x90a500 | dither << 3 | mode, 0x4c: (size + 7) // 8, 0x68: width - 1 << 16, 0x6c: height - 1 << 16})

    def new_pass(self, presort=False, keep=True):
        self.lists = [{} for _ in range(5)]
        self.passes.append({'lists': self.lists, 'presort': presort, 'keep': keep and bool(self.passes)})

    def texture(self, image, fmt, mip=False, vq=False, rows=False, stride=0, bank=0):
        """Returns the size bits of the TSP word and the TCW."""
        h, w, _ = image.shape
        if rows:
            texels = pack(image, fmt)
            texels = (np.pad(texels, ((0, 0), (0, stride - w)), constant_values=0x5aa5) if stride else texels).ravel()
        elif mip:
            levels = [image]
            while len(levels[-1]) > 1:
                n = len(levels[-1]) // 2
                levels.append(levels[-1].reshape(n, 2, n, 2, 4).mean((1, 3)))
            texels = np.concatenate([np.zeros(3, int)] + [twiddle(pack(l, fmt)) for l in levels[::-1]])
        else:
            texels = twiddle(pack(image, fmt))
        data = to_bytes(np.pad(texels, (0, -len(texels) % 16)), fmt)
        if vq:
            blocks = data.reshape(-1, 8)
            book = blocks[[self.rng.randrange(len(blocks)) for _ in range(256)]]
            def spread(b):
                t = np.ascontiguousarray(b).view('<u2').astype(int)
                return np.hstack([t >> 11, t >> 6 & 31, t & 31]) if fmt <= ARGB4444 else b.astype(int)
            p, q = spread(blocks), spread(book)
            data = np.concatenate([book.ravel(), ((q * q).sum(1) - 2 * p @ q.T).argmin(1).astype('u1')])
        at = self.next_texture
        self.texture_memory[at:at + len(data)] = data
        self.next_texture += len(data) + 7 & ~7
        middle = bank << 21 if fmt in (PAL4, PAL8) else rows << 26 | bool(stride) << 25
        return (w.bit_length() - 4) << 3 | h.bit_length() - 4, mip << 31 | vq << 30 | fmt << 27 | middle | at >> 3

    def any_texture(self, fmt=ARGB4444, size=32, holes=False, **more):
        w, h = size if isinstance(size, tuple) else (size, size)
        image = tint(bricks(self.rng, w, 2), (0, 0, 0), (255, 255, 255)) if fmt == BUMP else pattern(self.rng, w, h, holes)
        return self.texture(image, fmt, **more)

    def palette(self, mode):
        self.regs[0x108] = mode
        colours = np.dstack([60 + 195 * noise(self.rng, 1024, 1, 96)] + [255 * noise(self.rng, 1024, 1, 90) for _ in range(3)])
        words = [argb(*c) for c in colours[0]] if mode == 3 else pack(colours, mode)[0]
        self.regs.update({0x1000 + 4 * i: int(w) for i, w in enumerate(words)})

    def fog(self, density, curve):
        self.regs[0xb8] = density
        level = [max(0, min(255, int(255 * curve(i / 128)))) for i in range(129)]
        self.regs.update({0x200 + 4 * i: level[i] << 8 | level[i + 1] for i in range(128)})

    def words(self, i, t, tex, vertices, second=None, pad=0):
        """A vertex is x, y, z, u, v, base, offset, and u, v, base, offset again for a second volume."""
        i = i | 1 << 25 if tex else i & ~(1 << 24)
        out = [i]
        for t, tex in [(t, tex)] + ([second] if second else []):
            out += [t | tex[0], tex[1]] if tex else [t, 0]
        skip = (0 if not tex else 1 if i >> 22 & 1 else 2) + 1 + (i >> 24 & 1) + pad
        for vertex in vertices:
            out += [bits(c) for c in vertex[:3]]
            for u, v, base, offset in [vertex[3:7]] + ([vertex[7:11]] if second else []):
                if tex: out += [bits(u) & 0xffff0000 | bits(v) >> 16] if i >> 22 & 1 else [bits(u), bits(v)]
                out += [base, offset] if i >> 24 & 1 else [base]
            out += [0xdeadbeef] * pad * (2 if second else 1)
        return out, skip

    def box(self, vertices):
        xs, ys = ([math.floor(real(bits(v[k])) / 32) for v in vertices] for k in (0, 1))
        return min(xs), min(ys), max(xs), max(ys)

    def commit(self, which, words, kind, flags, boxes, clip=None):
        """kind: 0 a strip, 4 a triangle, 5 a quad. boxes: the tiles of each triangle. clip: (inside, x0, y0, x1, y1)."""
        at, used = len(self.params), False
        for y in range(max(0, min(b[1] for b in boxes)), min(self.rows - 1, max(b[3] for b in boxes)) + 1):
            for x in range(max(0, min(b[0] for b in boxes)), min(self.cols - 1, max(b[2] for b in boxes)) + 1):
                if clip and (clip[1] <= x <= clip[3] and clip[2] <= y <= clip[4]) != clip[0]: continue
                entries, used = self.lists[which].setdefault((x, y), []), True
                entry = kind << 29 | flags << 21 | at
                if kind == 0:
                    entry |= sum(1 << 30 - k for k, b in enumerate(boxes) if b[0] <= x <= b[2] and b[1] <= y <= b[3])
                elif entries:
                    last, size = entries[-1]; count = (last >> 25 & 15) + 1
                    if (last ^ entry) & 0xe1e00000 == 0 and size == len(words) and count < 16 and (last & 0x1fffff) + count * size == at:
                        entries[-1] = (last + (1 << 25), size); continue
                entries.append((entry, len(words)))
        if used: self.params += words

    def strip(self, which, i, t, tex, vertices, shadow=0, second=None, clip=None, pad=0, longest=8):
        if self.relight and tex and tex[1] >> 27 & 7 == BUMP and t >> 6 & 3 == 2:      # a dark base and a light that shows the bumps
            vertices = [v[:5] + (v[5] & 0xff3f3f3f, v[6] & 0x1f1f3fff | 0x60c000) + v[7:] for v in vertices]
        for start in range(0, len(vertices) - 2, longest - 2):
            part = vertices[start:start + longest]
            words, skip = self.words(i, t, tex, part, second, pad)
            self.commit(which, words, 4 if len(part) == 3 else 0, (shadow or bool(second)) << 3 | skip,
                        [self.box(part[k:k + 3]) for k in range(len(part) - 2)], clip)

    def sprite(self, which, i, t, tex, corners, base, offset=0, shadow=0):
        """corners: x, y, z, u, v in order round the quad."""
        vertices = [c[:5] + ((base, offset) if k == 2 else (0, 0)) for k, c in enumerate(corners[:3])] + [corners[3][:2] + (0,) * 5]
        words, skip = self.words(i & ~(1 << 23) | 1 << 22, t, tex, vertices)
        self.commit(which, words, 5, shadow << 3 | skip, [self.box(vertices)])

    def volume(self, which, triangles, mode=1, cull=0):
        whole = self.box([v for t in triangles for v in t])
        for k, t in enumerate(triangles):
            last = k == len(triangles) - 1
            self.commit(which, [(mode if last else 0) << 29 | cull << 27, 0, 0] + [bits(c) for v in t for c in v[:3]], 4, 0,
                        [whole if last else self.box(t)])

    def files(self):
        memory = self.texture_memory.view('<u4').reshape(-1, 2).T.ravel().copy()      # 64-bit order to 32-bit order
        def store(at, words): memory[at // 4:at // 4 + len(words)] = words
        words, skip = self.words(*self.background)
        tag = self.background_shadow << 27 | skip << 24 | len(self.background[3]) - 3
        params = list(self.params)
        at = len(params) if self.background_at is None else self.background_at
        params[at:at + len(words)] = words; tag |= at << 3
        assert len(params) * 4 <= 0x160000
        store(self.bank, params)
        free = [self.bank + 0x1e0000]
        def block(): free[0] -= 4 * self.block; assert free[0] >= self.bank + 0x160000; return free[0]
        def object_list(entries):
            first = at = block()
            for entry, _ in entries:
                if (at // 4 + 1) % self.block == 0: link = block(); store(at, [0xe0000000 | link]); at = link
                store(at, [entry]); at += 4
            store(at, [0xf0000000])
            return first
        count = 5 if self.regs[0x7c] >> 21 & 1 else 4
        regions = [[1 << 28] + [1 << 31] * count]                                      # a first entry that is not written out
        for x, y in self.tiles:
            for p in self.passes:
                control = p['keep'] << 30 | p['presort'] << 29 | (p is not self.passes[-1]) << 28 | y << 8 | x << 2
                regions.append([control] + [object_list(l.get((x, y), [])) if l else 1 << 31 for l in p['lists'][:count]])
        regions[-1][0] |= 1 << 31
        store(self.regs[0x2c], sum(regions, []))
        if self.prefill: store(self.regs[0x60], [0x7bef2945] * (self.regs[0x4c] * 2 * self.height))
        regs = np.zeros(2048, '<u4')
        for at, value in {**self.regs, 0x8c: tag}.items(): regs[at // 4] = value
        return memory.tobytes(), regs.tobytes()

    # ---- random shapes ----

    def colour(self, alpha=(255, 255), light=(40, 255)):
        return argb(self.rng.randint(*alpha), *(self.rng.randint(*light) for _ in range(3)))

    def attributes(self, u, v, alpha, light=(40, 255)):
        return u, v, self.colour(alpha, light), self.colour((0, 255), (0, 70))

    def ribbon(self, n=4, size=36, z=(.2, 1), alpha=(255, 255), repeat=1):
        r = self.rng
        x, y, turn = r.uniform(0, self.width), r.uniform(0, self.height), r.uniform(0, 2 * math.pi)
        near, side, out = r.uniform(*z), r.choice((-1, 1)), []
        for k in range(n):
            a, b = ((k // 2) / max(1, (n - 1) // 2) - .5) * size * 1.6 + r.uniform(-3, 3), side * (k % 2 - .5) * size * r.uniform(.7, 1.2)
            u, v = (k // 2) * repeat - .3, k % 2 * repeat - .2
            out.append((x + a * math.cos(turn) - b * math.sin(turn), y + a * math.sin(turn) + b * math.cos(turn), near * r.uniform(.7, 1.3))
                       + self.attributes(u, v, alpha) + self.attributes(v * 2, u, alpha))
        return out

    def card(self, x0, y0, x1, y1, z=(.5, .5), uv=(-.3, 1.4), alpha=(255, 255), light=(190, 255)):
        """A rectangle as a strip; z runs from its top edge to its bottom edge."""
        return [(x + self.rng.uniform(-.4, .4), y + self.rng.uniform(-.4, .4), d) + self.attributes(u, v, alpha, light) + self.attributes(v, u, alpha)
                for y, d, v in ((y0, z[0], uv[0]), (y1, z[1], uv[1])) for x, u in ((x0, uv[0]), (x1, uv[1]))]

    def cells(self, nx=4, ny=3):
        w, h = self.width / nx, self.height / ny
        return [(x * w + 1, y * h + 1, (x + 1) * w - 1, (y + 1) * h - 1) for y in range(ny) for x in range(nx)]

    def floor(self, z=(.05, .6), uv=(0, 3)): return self.card(-4, -4, self.width + 4, self.height + 4, z, uv)

    def prism(self, z=(.1, 2), size=26):
        """A closed volume: a near and a far polygon, joined."""
        r = self.rng
        x, y, n, turn = r.uniform(16, self.width - 16), r.uniform(16, self.height - 16), r.randint(3, 6), r.uniform(0, 6)
        ring = [(x + size * math.cos(turn + k * 2 * math.pi / n), y + size * math.sin(turn + k * 2 * math.pi / n)) for k in range(n)]
        return solid([(a + 7, b + 4, z[0] * r.uniform(.9, 1.1)) for a, b in ring], [(a, b, z[1]) for a, b in ring])

def solid(far, near):
    n = len(far)
    caps = [(p[0], p[k], p[k + 1]) for p in (far, near) for k in range(1, n - 1)]
    return caps + [t for k in range(n) for t in ((far[k - 1], far[k], near[k]), (far[k - 1], near[k], near[k - 1]))]

def rings(strip): return [strip[k] for k in (0, 1, 3, 2)]
def scene(function): SCENES[function.__name__] = function; return function
def variants(**named):
    def register(function):
        for name, argument in named.items():
            def one(f, argument=argument): function(f, argument)
            SCENES[name] = one
    return register


# ---- one feature each -----------------------------------------------------------------------------------------------

def assorted(f, count=14, alpha=(255, 255)):
    textures = [None, f.any_texture(RGB565), f.any_texture(ARGB4444, (16, 64))]
    for k in range(count):
        f.strip(OP, isp(offset=k & 1, gouraud=k % 5 != 0), tsp(), textures[k % 3], f.ribbon(3 + k % 7, alpha=alpha))

def veils(f, count=12, i=isp(), **more):
    tex = f.any_texture()
    for k in range(count): f.strip(TR, i, tsp(OVER), tex if k % 3 == 0 else None, f.ribbon(3 + k % 4, 44, alpha=(70, 200)), **more)

@scene
def object_lists(f):
    f.block = 8
    assorted(f, 24)
    for _ in range(20): f.strip(OP, isp(), tsp(), None, [(v[0] / 4 + 34, v[1] / 4 + 36, 2) + v[3:] for v in f.ribbon(3)])
    for pad in (1, 3): f.strip(OP, isp(), tsp(), None, f.ribbon(6, 20, (1, 2)), pad=pad)

@scene
def short_regions(f):
    f.regs[0x7c] &= ~(1 << 21); f.regs[0x98] |= 1; f.prefill = True
    f.rng.shuffle(f.tiles); del f.tiles[:2]
    assorted(f, 6); veils(f, i=isp(no_z=1))

@scene
def tile_clip(f):
    tex = f.any_texture(RGB565)
    f.strip(OP, isp(), tsp(), tex, f.floor(), clip=(True, 1, 1, 2, 2))
    for _ in range(8): f.strip(OP, isp(), tsp(), None, f.ribbon(8, 50), clip=(False, 1, 0, 2, 1))

@scene
def background(f):
    f.fog(0xff03, lambda t: 1 - t); f.regs[0x88] = bits(251659.75 * 2 ** -20)
    f.background = (isp(0, 3, offset=1), tsp(fog=0), f.any_texture(RGB565), f.card(10, 10, 70, 60, (.3, .5)))
    for k, cell in enumerate(f.cells(8, 6)[8:24]):
        x0, y0 = int(cell[0]), int(cell[1])
        f.strip(OP, isp((2, 4)[k >> 3]), tsp(), None, [(x, y, (251659 + (k % 8 - 2) / 2) * 2 ** -20, 0, 0, f.colour(light=(0, 120)), 0) for y in (y0, y0 + 8) for x in (x0, x0 + 8)])

@scene
def sprites(f):
    tex = f.any_texture(holes=True); f.strip(OP, isp(), tsp(), None, f.floor((.1, .2)))
    for k in range(27):
        which = (OP, PT, TR)[k // 9]
        f.sprite(which, isp(offset=k & 1, cull=k % 4), tsp((1, 0) if which == OP else OVER), tex if k % 3 else None,
                 rings(f.ribbon(4, 26)), f.colour((140, 255)), f.colour(light=(0, 80)))

@scene
def uv16(f):
    tex = f.any_texture(RGB565, 64)
    for k, cell in enumerate(f.cells()): f.strip(OP, isp(uv16=1, offset=k & 1), tsp(filt=k >> 1 & 1), tex, f.card(*cell, (.3, .6), (k * 1.37 - 6, k * 1.37 - 5)))

@variants(cull=0, perpendicular=1)
def small_triangles(f, perpendicular):
    f.regs[0x84 if perpendicular else 0x78] = bits(-32 if perpendicular else 32)
    f.strip(OP, isp(), tsp(), None, f.floor((.4, .6)))
    tex = f.any_texture(RGB565)
    for k, (x, y, _, _) in enumerate(f.cells(8, 6)):
        a, b = f.rng.choice(((4, 8), (8, 4), (7, 4), (11, 12), (13, 9), (3, 11), (12, 2.5)))
        corners = [(x, y), (x + a, y), (x, y + b)][::f.rng.choice((1, -1))]
        f.strip(OP, isp(cull=0 if perpendicular else k % 4), tsp(), tex if k % 3 == 0 else None,
                [c + (f.rng.uniform(.4, .9),) + f.attributes(f.rng.random(), f.rng.random(), (255, 255)) for c in corners])

@variants(half_offset_0=0, half_offset_3=3, half_offset_5=5)
def half_offset(f, value):
    f.regs[0x80] = value; assorted(f, 20)

@scene
def depth_modes(f):
    f.passes[0]['presort'] = True
    for k, cell in enumerate(f.cells(8, 4)):
        card = f.card(*cell, (.3, .7))
        which, blend = (OP, (1, 0)) if k < 16 else (TR, OVER)
        f.strip(OP, isp(), tsp(), None, card)
        for other in (f.card(cell[0] + 3, cell[1], cell[2], cell[3], (.7, .3), alpha=(150, 150), light=(0, 255)), [v[:5] + (f.colour((150, 150)), 0) for v in card[:3]]):
            f.strip(which, isp(k % 8, no_z=k >> 3 & 1), tsp(blend), None, other)

@scene
def punch_through(f):
    assorted(f, 6); f.regs[0x11c] = f.rng.choice((0x77, 0x88))
    tex = f.any_texture(holes=True)
    for k in range(8): f.strip(PT, isp(k, no_z=k & 1), tsp(OVER), tex if k else None, f.ribbon(4, 44, alpha=(255, 255) if k else (0, 255)))
    veils(f, 3)

@scene
def punch_layers(f):
    f.strip(OP, isp(), tsp(), None, f.floor((.1, .3)))
    textures = [f.any_texture(fmt, 64, True) for fmt in (ARGB4444, ARGB1555)]
    for k in range(110):
        shape = f.ribbon(f.rng.choice((3, 4, 4, 7)), 40, repeat=9)
        i, t = isp(cull=f.rng.choice((0, 0, 2, 3))), tsp(f.rng.choice((OVER, OVER, (4, 1), (1, 5))))
        if len(shape) == 4 and k & 1: f.sprite(PT, i, t, textures[0], rings(shape), f.colour(light=(40, 140))); continue
        for tex in textures[:1 + (k % 4 == 0)]: f.strip(PT, i, t, tex, shape)

@variants(shadow_cheap='cheap', shadow_two_volumes='two', shadow_exclusion='exclude', shadow_punch='punch',
          shadow_autosort='auto', shadow_presort='presort')
def shadows(f, kind):
    two = kind in ('two', 'auto')
    f.regs[0x74] = 0x55 if two else 0x100 | f.rng.choice((0x50, 0x7f, 0x9b))
    tex, other, bump = f.any_texture(RGB565, 64), f.any_texture(ARGB4444, 16), f.any_texture(BUMP)
    def put(which, blend, texture, shape, shadow=1, k=0):
        second = (tsp(blend, instr=1 + k % 3, filt=k & 1), other if texture else None) if two and shadow else None
        f.strip(which, isp(offset=1, uv16=k % 5 == 4), tsp(blend, instr=2 if texture is bump else 3), texture, shape, shadow, second)
    if kind == 'cheap': f.background_shadow = True
    put(OP, (1, 0), tex, f.card(12, 8, 120, 90, (.2, .6), (0, 17)))
    for k in range(8): put(OP, (1, 0), (None, tex, bump)[k % 3], f.ribbon(5, 24, repeat=5), k % 4 != 3, k)
    if kind == 'punch':
        holes = f.any_texture(holes=True)
        for k in range(5): put(PT, (OVER, (4, 1))[k == 4], holes, f.ribbon(4, 30, (.5, 1), repeat=3), k != 3)
    if kind in ('auto', 'presort'):
        f.passes[0]['presort'] = kind == 'presort'
        for k in range(10): put(TR, OVER, (None, other)[k & 1], f.ribbon(4, 44, (.5, 1), (120, 220), 7), k % 4 != 3, k)
        for _ in range(3): f.volume(TR_VOL, f.prism((.6, 2)))
    for k in range(4): f.volume(OP_VOL, f.prism((1e-6 if k == 0 else .35, 2)), 2 if kind == 'exclude' and k > 1 else 1)

@scene
def autosort(f):
    assorted(f, 5)
    for k in range(8): veils(f, 3, isp(k, no_z=k & 1))

@scene
def autosort_ties(f):
    f.regs[0x88] = bits(.5)
    cards = [f.card(*cell, (.7, .9), light=(0, 255)) for cell in f.cells(4, 3)[:8]]
    for which in f.rng.choice(((TR, OP, PT, TR), (PT, TR, OP, TR))):
        for k, card in enumerate(cards):
            for _ in range(2 if which == TR else k >> (which == PT) & 1):
                f.strip(which, isp(), tsp((1, 0) if which == OP else OVER), None, [v[:5] + (f.colour((130, 170)), 0) for v in card])
    for k in range(4):                                     # at the background's depth: two below it in memory, two above
        if k == 2: f.background_at = len(f.params); f.params += [0] * 16
        f.strip((TR, PT)[k & 1], isp(), tsp(OVER), None, [(x, y, .5, 0, 0, f.colour((200, 200)), 0) for y in (72, 88) for x in (32 * k + 8, 32 * k + 24)])

@scene
def presort(f):
    f.passes[0]['presort'] = True; assorted(f, 5)
    for k in range(4): veils(f, 4, isp((6, 4, 7, 1)[k], no_z=k & 1))

@variants(multipass=False, multipass_empty=True)
def passes(f, empty):
    assorted(f, 6); veils(f, 5, isp(no_z=1))
    if not empty:
        f.new_pass(presort=True); assorted(f, 5); veils(f, 4)
        f.new_pass(); f.strip(PT, isp(), tsp(OVER), f.any_texture(holes=True), f.ribbon(6, 50)); veils(f, 4)
    else:
        f.new_pass()

@variants(fog_table=0, fog_vertex=1, fog_mode2=3)
def fogs(f, mode):
    f.fog(f.rng.choice((0xc806, 0x9507)), lambda t: 1.15 - 1.1 * t + .12 * math.sin(t * 60))
    tex, bump = f.any_texture(RGB565), f.any_texture(BUMP)
    for k, cell in enumerate(f.cells(4, 1)):
        card = f.card(*cell, ((.004, .05, .2, .004)[k], (3, .9, .7, .1)[k]), light=(60, 255))
        f.strip(OP, isp(offset=k != 3), tsp(fog=2 if mode == 3 else mode, instr=2 if k == 2 else 1), (tex, None, bump, tex)[k], card)
        if mode == 3: f.strip(TR, isp(), tsp(OVER, fog=3), None, card)

@scene
def colour_clamp(f):
    f.regs.update({0xbc: 0xc0c0a080, 0xc0: 0x50306090}); f.fog(0xff04, lambda t: .6 - t / 2)
    tex = f.any_texture()
    for k, cell in enumerate(f.cells()):
        f.strip((OP, TR)[k & 1], isp(offset=1), tsp(((1, 0), OVER)[k & 1], clamp=k != 0, fog=k // 4), tex if k % 3 else None, f.card(*cell, alpha=(0, 255), light=(0, 255)))

def samples(f, textures, **more):
    for k, cell in enumerate(f.cells(4, 4)):
        tex = textures[k % len(textures)]
        f.strip(TR, isp(offset=tex[1] >> 27 & 7 == BUMP), tsp(OVER, filt=k // 4 != 1, wrap=f.rng.choice((0, 0, 12, 3, 6)), **more), tex,
                f.card(*cell, (.12, .6) if tex[1] >> 31 else (.4, .5), (-.4, 4 if k > 11 else 1.3)))

@variants(palette_1555=0, palette_565=1, palette_4444=2, palette_8888=3)
def palettes(f, mode):
    f.palette(mode)
    samples(f, [f.any_texture((PAL4, PAL8)[k & 1], 32 if k & 2 else (16, 32), mip=bool(k & 2), bank=f.rng.randrange(64)) for k in range(8)])

@scene
def vq(f):
    f.palette(3)
    samples(f, [f.any_texture(fmt, 64 if mip or fmt == BUMP else (64, 32), vq=True, mip=mip, bank=19) for mip in (False, True) for fmt in range(7)])

@scene
def yuv(f): samples(f, [f.any_texture(YUV, 16), f.any_texture(YUV, 16, rows=True), f.any_texture(YUV, 8, mip=True), f.any_texture(YUV, (8, 32))], bias=12)

@scene
def stride(f):
    f.regs[0xe4] = 3
    textures = [f.any_texture(k % 4, (32, 16), rows=True, stride=96 * (k < 4)) for k in range(7)]
    textures[6] = textures[6][0], textures[6][1] | 1 << 30
    samples(f, textures)

@scene
def texture_control(f):
    f.regs[0xe4] = 3 << 16; f.palette(2)
    samples(f, [f.any_texture(fmt, 32, vq=vq) for vq in (False, True) for fmt in (RGB565, YUV, PAL4, PAL8)])

@scene
def mip_oblong(f):
    size, tcw = f.any_texture(RGB565, 64, mip=True)
    samples(f, [(size & ~7 | code, tcw) for code in (0, 2, 3, 5, 1)])

@scene
def trilinear(f):
    f.passes[0]['presort'] = True; f.fog(0xff05, lambda t: .8 - t)
    textures = [f.any_texture(RGB565, 64, mip=True), f.any_texture(BUMP, 32, mip=True), f.any_texture(ARGB4444, 8, mip=True), f.any_texture(RGB565), f.any_texture(RGB565, rows=True)]
    textures[4] = textures[4][0], textures[4][1] | 1 << 31
    for k, cell in enumerate(f.cells(5, 1)):
        card = f.card(*cell, (.12, .5), (0, 2.5))
        for which, blend, filt in ((OP, (1, 0), 2), (TR, ADD, 3))[:2 - (k == 3)]:
            f.strip(which, isp(offset=1, mip_ref=k & 1), tsp(blend, filt=filt, fog=0, instr=2 if k == 1 else 1, bias=(4, 2, 15, 4, 0)[k]), textures[k], card)

@scene
def supersample(f):
    f.fog(0xff05, lambda t: .8 - t)
    textures = [None, f.any_texture(RGB565, 64), f.any_texture(RGB565, 64, mip=True), f.any_texture(BUMP, 32, mip=True)]
    for k, cell in enumerate(f.cells()):
        f.strip(OP, isp(offset=1), tsp(supersample=1, filt=k // 4, fog=k % 3, instr=2 if k % 4 == 3 else 3), textures[k % 4], f.card(*cell, (.15, .7), (-1, 1.2), light=(60, 255)))

@variants(pack_0555=0, pack_565=1, pack_4444=2, pack_1555=3, pack_888=4, pack_0888=5)
def pack_modes(f, mode):
    f.output(mode, 128, 96, dither=mode != 3); assorted(f, 14, (0, 255))

@scene
def pixel_clip(f):
    f.output(1, 128, 96, 1); f.prefill = True; assorted(f)
    f.regs.update({0x68: 116 << 16 | 9, 0x6c: 81 << 16 | 14})

@scene
def render_to_texture(f):
    f.output(1, 128, 96); f.regs[0x60] = 0x1500000; assorted(f)

@variants(scale_flicker=(0x401, 0x8040), scale_field=(0x60800, 0x6532), scale_shrink=(0x5a0, 0x9048), scale_enlarge=(0x260, 0x8040), scale_halve=(0x10400, 0x8040))
def scaler(f, setting):
    f.regs[0xf4], f.regs[0x118] = setting
    f.output(6, 128 >> (setting[0] >> 16 & 1), -(-96 * 1024 // (setting[0] & 0xffff))); assorted(f, 20)

@scene
def row_31(f):
    for k, (x, y) in enumerate(f.tiles):
        for row in (f.rng.choice((5, 17)), (31, 31, 30, 0)[k % 4]):
            point = (32 * x + f.rng.uniform(1, 30), 32 * y + row + f.rng.choice((0, .25, .5, .75)), .5)
            f.strip(OP, isp(), tsp(), None, [point + f.attributes(0, 0, (255, 255)) for _ in range(3)])

@scene
def zero_determinant(f):
    """Points, each drawn over a band whose depth is within a few steps of the mean of the point's three."""
    tex = f.any_texture(RGB565, mip=True); f.fog(0xff05, lambda t: 1 - t)
    for x, y in f.tiles:
        for row in range(1, 29, 3):
            z = [real(bits(f.rng.uniform(.1, 2))) for _ in range(3)] if row % 2 else [f.rng.choice((.5, 1.5, .75))] * 3
            mean, top = sum(z) / 3, 32 * y + row
            f.strip(OP, isp(7), tsp(), None, [(a, b, mean * (1 + s * 2 ** -16), 0, 0, 0xff404040, 0) for b in (top, top + 2) for a, s in ((32 * x, -1), (32 * x + 32, 1))])
            f.strip(OP, isp(f.rng.choice((2, 4, 1))), tsp(fog=row % 4 & 2), tex if row % 3 == 1 and row > 15 else None,
                    [(32 * x + 9.25, top + .5, d) + f.attributes(f.rng.random(), f.rng.random(), (255, 255), (120, 255)) for d in z])

@scene
def depth_start(f):
    """Steep planes that are almost 0 in a tile's first column, probed for equality with the background's depth."""
    f.regs[0x88] = bits(2 ** -8)
    for x, y in f.tiles:
        for row in range(0, 32, 2):
            slope, first = f.rng.choice((4, 8, 16)), 2 ** -8 + f.rng.randint(0, 7) * 2 ** -19
            left, top = 32 * x + .5, 32 * y + row
            f.strip(OP, isp(f.rng.choice((2, 3, 4))), tsp(), None, [(a, b, first + slope * (a - left), 0, 0, f.colour(), 0) for a, b in ((left, top), (left + 16, top), (left, top + 2))])

@scene
def negative_depth(f):
    tex = f.any_texture(RGB565); f.fog(0xff05, lambda t: .7 - t); f.regs[0x88] = bits(f.rng.choice((-.5, 0, 1e-5)))
    for k in range(24):
        shape = [v[:2] + (f.rng.choice((0, f.rng.uniform(-2, 0), f.rng.uniform(0, 2), f.rng.uniform(0, 2))),) + v[3:] for v in f.ribbon(4)]
        f.strip(OP, isp(f.rng.choice((7, 7, 6, 4, 1))), tsp(instr=0, fog=k & 2), tex if k % 4 else None, shape)

@scene
def far_vertices(f):
    """What is left of a polygon that was not clipped at the near plane: corners up to 2^40 pixels away, with a large z."""
    tex = f.any_texture(RGB565, 64, mip=True)
    for k in range(14):
        shape, reach = f.ribbon(3), 2 ** (12, 20, 28, 36, 40, 16, 33)[k % 7]
        for n in range(1 + k % 2):
            shape[n] = (f.rng.uniform(-1, 1) * reach, f.rng.uniform(-1, 1) * reach, reach ** .5) + shape[n][3:]
        f.strip(TR, isp(), tsp(OVER), tex, [v[:5] + (v[5] & 0x90ffffff, 0) for v in shape])
    f.strip(TR, isp(), tsp(OVER), f.any_texture(), f.card(8, 8, 40, 30, (1e20, 1e20)))

@scene
def secondary_buffer(f):
    f.passes[0]['presort'], f.relight = True, False; assorted(f, 6)
    bump, holes = f.any_texture(BUMP), f.any_texture(holes=True)
    for _ in range(3):
        shape = f.ribbon(4, 40, (2, 3))
        f.strip(TR, isp(offset=1), tsp(select=1, instr=2), bump, [v[:5] + (0xff000000, 0x7f5a50c0) for v in shape])
        f.strip(TR, isp(), tsp(MULTIPLY, select=1), holes, shape)
        f.strip(TR, isp(), tsp(OVER, select=2), None, shape)
    f.strip(TR, isp(7, no_z=1), tsp(select=3), None, f.card(50, 20, 60, 40)); veils(f, 6, isp(7))

@scene
def carried_state(f):
    """What one tile leaves for later ones: the light word and both colour buffers."""
    f.passes[0]['presort'] = True; bump = f.any_texture(BUMP)
    for k in range(3): f.strip(OP, isp(offset=1), tsp(), f.any_texture(RGB565), [v[:6] + (v[6] & 0x1f1f3fff | 0x60c000,) for v in f.card(2 + 9 * k, 2, 12 + 9 * k, 90 - 10 * k)])
    f.strip(OP, isp(), tsp(instr=2), bump, [v[:5] + (0xff000000, 0) for v in f.card(36, 4, 60, 92)])
    f.strip(OP, isp(), tsp(OVER), None, f.card(68, 4, 92, 92, alpha=(90, 120), light=(0, 255)))
    f.strip(TR, isp(), tsp(select=2), None, f.card(100, 4, 124, 92))


# ---- everything at once ---------------------------------------------------------------------------------------------

@scene
def mixed(f):
    r = f.rng; pick = r.choice
    f.palette(r.randrange(4)); f.fog(r.randint(128, 255) << 8 | r.randint(3, 6), lambda t: .9 - t)
    two = r.random() < .4
    f.regs.update({0x74: r.randrange(64, 256) | (not two) << 8, 0xe4: 2, 0x11c: pick((1, 0x7f, 0x80, 0xff)), 0xbc: 0xe0e0d0c0, 0xc0: 0x20101820,
                   0x78: bits(pick((.01, .2, 1))), 0x84: bits(pick((0, 0, 1 / 128))), 0x98: pick((0x800408, 0x800408, 0x800238))})
    f.output(pick((6, 6, 6, 1)), 128, 96, 1)
    textures = [None] * 4
    for fmt in list(range(7)) * 2:
        rows = fmt < BUMP and r.random() < .25
        textures.append(f.any_texture(fmt, pick((8, 32, 64)), r.random() < .5, rows=rows, stride=64 * (rows and r.random() < .5),
                                      mip=not rows and r.random() < .5, vq=not rows and r.random() < .3, bank=r.randrange(64)))
    def word(which):
        blend = (1, 0) if which == OP else pick((OVER, OVER, OVER, (4, 1))) if which == PT else pick((OVER, OVER, OVER, (4, 1), (r.randrange(8), r.randrange(1, 8))))
        return tsp(blend, fog=pick((2, 2, 2, 0, 0, 1, 3)), clamp=r.random() < .15, alpha=r.random() < .9, no_tex_alpha=r.random() < .15, wrap=r.randrange(16),
                   filt=pick((0, 1, 1, 1, 2, 3)), supersample=r.random() < .12, bias=r.randrange(16), instr=r.randrange(4))
    for n in range(pick((1, 1, 2, 3))):
        if n: f.new_pass()
        f.passes[-1]['presort'] = r.random() < .35
        for which in r.sample(range(5), 5):
            if which in (OP_VOL, TR_VOL):
                for _ in range(r.randint(0, 3)): f.volume(which, f.prism((r.uniform(.1, .6), r.uniform(.7, 2))), pick((1, 1, 1, 2)), pick((0, 1)))
                continue
            for _ in range(r.randint(10, 40) // (n + 1) // (1 + (which == TR))):
                tex, shadow = pick(textures), r.random() < .6
                i = isp(pick((6, 6, 6, 6, 4, 4, r.randrange(8))), pick((0, 0, 1, 2, 3)), r.random() < .15, r.random() < .8, 1, r.random() < .25, r.random() < .3)
                other = pick(textures[4:]) if tex else None
                if r.random() < .4 and all(t is None or t[1] >> 27 & 7 != BUMP for t in (tex, other)): i &= ~(1 << 24)
                shape = f.ribbon(r.randint(3, 10), pick((12, 24, 40)), alpha=(40, 255) if which == TR else pick(((255, 255), (60, 255))), repeat=pick((1, 1, 4)))
                if len(shape) == 4 and r.random() < .7: f.sprite(which, i, word(which), tex, rings(shape), shape[0][5], shape[0][6], shadow and not two)
                else:
                    for _ in range(pick((1, 1, 1, 2))): f.strip(which, i, word(which), tex, shape, shadow, (word(which), other) if two and shadow else None, longest=pick((4, 6, 8)))


# ---- frames like a game's -------------------------------------------------------------------------------------------

class World:
    def __init__(self, f, eye, yaw, pitch, light):
        self.f, self.eye, self.light = f, np.array(eye, float), unit(light)
        forward = np.array((math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)))
        right = unit(np.cross((0, 1, 0), forward))
        self.axes = np.array((right, np.cross(right, forward), forward))

    def project(self, p):
        x, y, w = self.axes @ (np.array(p) - self.eye)
        return (320 + 520 * x / w, 240 + 520 * y / w, 1 / w) if w > .3 else None

    def surface(self, point, nu, nv, repeat, layers, lamp=None):
        """point(s, t) over the unit square. layers: (list, ISP, TSP, texture, colouring, more). Strips behind the eye are left out."""
        grid = {}
        for a in range(nu + 1):
            for b in range(nv + 1):
                s, t = a / nu, b / nv
                p = np.array(point(s, t)); du, dv = unit(point(s + 1e-3, t) - p), unit(point(s, t + 1e-3) - p)
                normal = unit(np.cross(dv, du)); light = self.light if lamp is None else unit(lamp - p)
                grid[a, b] = self.project(p), (s * repeat[0], t * repeat[1]), (light @ du, light @ dv, light @ normal), unit(light + unit(self.eye - p)) @ normal, p
        for which, i, t, tex, colouring, more in layers:
            for b in range(nv):
                for a in range(0, nu, 3):
                    nodes = [grid[c, d] for c in range(a, min(a + 3, nu) + 1) for d in (b, b + 1)]
                    if all(n[0] for n in nodes):
                        self.f.strip(which, i, t, tex, [n[0] + n[1] + colouring(n) + n[1] + (0xffffe8b0, 0x00302000) for n in nodes], **more)

    def shadow(self, which, centre, radius, drop, spread=1):
        ring = [np.array((math.cos(k * math.pi / 5), 0, math.sin(k * math.pi / 5))) * radius for k in range(10)]
        near = [self.project(centre + r) for r in ring]
        far = [self.project(centre + r * spread - self.light * drop) for r in ring]
        if all(near + far): self.f.volume(which, solid(far, near), cull=1)

    def billboard(self, which, t, tex, centre, size, colour, shadow=0):
        p = self.project(centre)
        if p:
            h = size * 520 * p[2]
            self.f.sprite(which, isp(no_z=which == TR), t, tex, [(p[0] + a * h, p[1] + b * h, p[2], (a + 1) / 2, (b + 1) / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))], colour, 0, shadow)

def unit(v): v = np.array(v, float); return v / max(1e-12, math.sqrt(v @ v))
def lit(colour=(255, 255, 255), alpha=255, shine=0, haze=None):
    def colouring(n):
        d, s = .35 + .65 * max(0, n[2][2]), shine * max(0, n[3]) ** 24
        return argb(alpha, *(c * d for c in colour)), argb(haze(n) if haze else 0, s, s, s)
    return colouring
def bump_light(n):
    lu, lv, ln = n[2]
    return 0xff000000, argb(70, 185 * max(0, ln), 185 * math.hypot(lu, lv), int(math.atan2(lv, lu) * 128 / math.pi) & 255)
def torus(c, big, small, tilt):
    def point(s, t):
        a, b = s * 2 * math.pi, t * 2 * math.pi
        x, y, z = (big + small * math.cos(b)) * math.cos(a), small * math.sin(b), (big + small * math.cos(b)) * math.sin(a)
        return np.array((c[0] + x, c[1] + y * math.cos(tilt) - z * math.sin(tilt), c[2] + y * math.sin(tilt) + z * math.cos(tilt)))
    return point
def column(x, z, radius, low, high):
    return lambda s, t: np.array((x + radius * math.cos(s * 2 * math.pi), low + (high - low) * t, z + radius * math.sin(s * 2 * math.pi)))
def plane(origin, u, v): return lambda s, t: np.array(origin) + s * np.array(u) + t * np.array(v)

def masonry(f, fog, dark, light, **more):
    """The vendor's two passes: an opaque bump pass, then the base texture times it, on the same vertices."""
    height = bricks(f.rng, 128)
    bump = f.texture(tint(height, (0, 0, 0), (255, 255, 255)), BUMP, mip=True)
    base = f.texture(tint(height * (.6 + .4 * noise(f.rng, 128, 128, 8)), dark, light), RGB565, mip=True, vq=True)
    return [(OP, isp(cull=1, offset=1), tsp(instr=2, fog=fog), bump, bump_light, more),
            (TR, isp(cull=1), tsp(MULTIPLY, instr=1, fog=fog), base, lambda n: (0xffffffff, 0), {})]

def glow(f):
    y, x = np.mgrid[-1:1:32j, -1:1:32j]
    return f.texture(np.dstack([np.clip(1 - np.hypot(x, y), 0, 1) ** 1.5 * 255] + [np.full(x.shape, 255.)] * 3), ARGB4444)

def display(f):
    f.palette(2)
    glyphs = f.texture(np.dstack([np.kron(np.array([[f.rng.choice((0, 255)) for _ in range(32)] for _ in range(8)]), np.ones((2, 2)))] * 4), PAL4, bank=1)
    f.regs.update({0x1040: 0, 0x107c: 0xfffa})
    f.strip(TR, isp(), tsp(OVER), None, f.card(14, 14, 250, 50, (90, 90), alpha=(130, 150), light=(0, 60)))
    for k in range(12):
        f.sprite(TR, isp(), tsp(OVER, filt=0), glyphs, [(22 + 18.5 * k + 14 * a, 20 + 24 * b, 100, (k % 8 + a * .75) / 8, b * .75) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))], 0xffffffff)

def full_size(f):
    g = Frame(f.rng, 640, 480); f.__dict__ = g.__dict__; f.block, f.relight = 16, False; f.output(1, 640, 480, 1)

@scene
def game_valley(f):
    full_size(f); r = f.rng
    f.regs[0xf4] = 0x401; f.regs[0x74] = 0x180; f.fog(0xc806, lambda t: 1 - t * 3.2)
    w = World(f, (0, 4.2, 0), r.uniform(-.1, .1), -.16, (-.5, .75, -.35))
    phase = [r.uniform(0, 6) for _ in range(3)]
    def ground(x, z): return (math.sin(x * .21 + phase[0]) + math.sin(z * .17 + phase[1]) + .4 * math.sin(x * .5 + z * .4 + phase[2])) * min(1, (x * x + (z - 12) ** 2) / 500) + x * x / 260
    def land(s, t): z = 3 + 92 * t ** 2; x = (s - .5) * (9 + z * 1.6); return np.array((x, ground(x, z), z))
    f.strip(OP, isp(), tsp(instr=1), f.texture(tint(noise(r, 256, 64, 8) ** 2, (110, 150, 225), (255, 255, 255)), RGB565, vq=True), f.card(-2, -2, 642, 300, (.004, .004), (0, 1), light=(250, 255)))
    grass = f.texture(tint(noise(r, 256, 256, 64) * .5 + noise(r, 256, 256, 8) * .5, (40, 80, 25), (170, 200, 90)), RGB565, mip=True, vq=True)
    w.surface(land, 60, 44, (9, 14), [(OP, isp(cull=1), tsp(fog=0, instr=1), grass, lit(), {'shadow': 1})])
    stone = masonry(f, 0, (110, 95, 85), (255, 235, 205), shadow=1)
    w.surface(plane((-2.4, .35, 5), (4.8, 0, 0), (0, 0, 22)), 6, 24, (2, 9), stone)
    for k in range(6):
        x, z = (k & 1) * 9 - 4.5, 11 + k // 2 * 7
        w.surface(column(x, z, .9, -1, 5), 15, 6, (3, 3), stone); w.shadow(OP_VOL, np.array((x, 5, z)), .9, 9)
    metal = f.any_texture(ARGB1555, 64, mip=True)
    for k in range(4):
        c = np.array((r.uniform(-2, 2), r.uniform(1.8, 3.2), 8.5 + 4 * k))
        w.surface(torus(c, .8, .3, r.uniform(0, 3)), 30, 14, (4, 2), [(OP, isp(cull=1, offset=1), tsp(fog=0, instr=1), metal, lit(shine=230), {})])
        w.shadow(OP_VOL, c - (0, 1, 0), .9, 4)
    y, x = np.mgrid[-1:1:128j, -1:1:128j]
    leaves = tint(noise(r, 128, 128, 32), (15, 60, 20), (110, 190, 70))
    leaves[..., 0] = 255 * ((np.abs(x) < (y + 1) * .5 * (.5 + .6 * noise(r, 128, 128, 24))) & (y < .7) | (np.abs(x) < .06) & (y > 0))
    leaves = f.texture(leaves, ARGB1555, mip=True)
    for _ in range(260):
        z = r.uniform(12, 70); x = r.choice((-1, 1)) * r.uniform(6, 8 + z * .6)
        w.billboard(PT, tsp(OVER, fog=0, wrap=3), leaves, (x, ground(x, z) + 1.7, z), r.uniform(1.5, 2.3), f.colour(light=(200, 255)), 1)
    w.surface(plane((-40, -.7, 14), (80, 0, 0), (0, 0, 60)), 18, 14, (10, 8), [(TR, isp(), tsp(OVER, fog=0), f.texture(tint(noise(r, 64, 64, 16), (30, 90, 170), (170, 220, 255)), RGB565, mip=True), lit(alpha=170), {})])
    spark = glow(f)
    for _ in range(160):
        t = r.random()
        w.billboard(TR, tsp((4, 1) if t < .5 else OVER), spark, (-3.2 + r.gauss(0, .1 + .4 * t), .6 + 3.5 * t, 9 + r.gauss(0, .3)), .15 + .35 * t, argb(170, 255, 170, 50) if t < .5 else argb(110, 90, 90, 95))
    display(f)

@scene
def game_hall(f):
    full_size(f); r = f.rng
    f.regs.update({0x74: 1, 0xb4: 0x181420, 0x11c: 0xff}); f.fog(0xff05, lambda t: 0)
    w = World(f, (r.uniform(-1, 1), 2.6, 0), r.uniform(-.15, .15), -.05, (.25, 1, -.1)); lamp = np.array((r.uniform(-1, 1), 3.2, 9))
    wall, pillar = masonry(f, 2, (70, 45, 40), (250, 170, 130)), masonry(f, 2, (80, 80, 90), (235, 235, 245))
    for point, nu, nv, repeat in ((plane((-6, 0, 2), (0, 0, 32), (0, 7, 0)), 33, 8, (11, 2.5)), (plane((6, 0, 34), (0, 0, -32), (0, 7, 0)), 33, 8, (11, 2.5)),
                                  (plane((-6, 0, 34), (12, 0, 0), (0, 7, 0)), 12, 8, (4, 2.5)), (plane((6, 7, 2), (-12, 0, 0), (0, 0, 32)), 12, 24, (4, 11))):
        w.surface(point, nu, nv, repeat, wall, lamp)
    y, x = np.mgrid[:128, :128]
    marble = f.texture(tint(((x // 64 + y // 64) & 1) * .6 + .4 * noise(r, 128, 128, 16), (25, 30, 45), (220, 215, 200)), RGB565, mip=True)
    def dim(n): return min(220, 6 * n[4][2])
    w.surface(plane((-6, 0, 2), (12, 0, 0), (0, 0, 32)), 18, 36, (5, 13),
              [(which, isp(offset=1), tsp(blend, fog=1, filt=filt, instr=1), marble, lit((170, 170, 190), shine=90, haze=dim), {'second': (tsp(blend, filt=filt, instr=1), marble)})
               for which, blend, filt in ((OP, (1, 0), 2), (TR, ADD, 3))], lamp)
    for k in range(10): w.surface(column((k & 1) * 8 - 4, 7 + k // 2 * 5.5, .55, 0, 7), 15, 8, (2, 4), pillar, lamp)
    f.palette(2); enamel = f.any_texture(PAL8, 64, mip=True, bank=32)
    for k in range(5):
        w.surface(torus((r.uniform(-2.4, 2.4), r.uniform(1, 3.4), 6.5 + 3 * k), .7, .26, r.uniform(0, 3)), 33, 16, (3, 1),
                  [(OP, isp(cull=1, offset=1), tsp(instr=1, supersample=k == 0), enamel, lit(shine=255), {})], lamp)
    for which in (OP_VOL, TR_VOL):
        for x, z in ((-1.2, 8), (2, 13), (0, 19)): w.shadow(which, np.array((x + 1.5, 6.5, z)), .3, 7.5, 6)
    y, x = np.mgrid[:32, :32]
    grille = f.texture(np.dstack([255. * (((x + y) % 16 < 3) | ((x - y) % 16 < 3))] + [np.full((32, 32), c) for c in (200., 170., 80.)]), ARGB1555)
    for z in (9.7, 20.7):
        for x0 in (-6, 4): w.surface(plane((x0, 0, z), (2, 0, 0), (0, 3, 0)), 3, 3, (3, 4), [(PT, isp(), tsp(OVER, filt=0), grille, lit(), {})], lamp)
    w.surface(plane((-1.8, 2.8, 33.5), (3.6, 0, 0), (0, 3, 0)), 3, 3, (1, 1), [(OP, isp(), tsp(instr=0), f.any_texture(YUV, 64, rows=True), lit(), {})])
    spark = glow(f)
    for _ in range(90): w.billboard(TR, tsp((4, 1)), spark, lamp + [r.gauss(0, .3) for _ in range(3)], r.uniform(.08, .3), argb(110, 255, 200, 120))
    f.new_pass(presort=True); display(f)


def make(name, seed):
    f = Frame(random.Random(f'{name}:{seed}'))
    SCENES[name](f)
    return f

if __name__ == '__main__':
    if sys.argv[1:] == ['--list']: print('\n'.join(SCENES)); sys.exit()
    if len(sys.argv) < 3: sys.exit(__doc__)
    for argument in sys.argv[2:]:
        name, seed = argument.split(':')
        with open(f'{sys.argv[1]}/{name}_{seed}.pvrdmp', 'wb') as file:
            file.write(b'pvrcoredump' + b''.join(gzip.compress(part, 9, mtime=0) for part in make(name, seed).files()))
