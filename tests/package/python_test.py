"""python_test.py PROGRAM VECTORS: the Python package against the program and the vectors."""

import copy
import gzip
import json
import locale
import multiprocessing
import pickle
import subprocess
import sys
import unittest
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import retrobump

PROGRAM, VECTORS = sys.argv[1], Path(sys.argv[2])
SMALL = {"size": (136, 72), "threads": 3}
SHARED = retrobump.Renderer.of_scene("torus", model="voodoo", **SMALL)
HILLS = 0.5 + 0.5 * np.sin(np.mgrid[:64, :32] * np.pi / 8).prod(axis=0)


def draw_shared(_=None):
    return SHARED.picture()


def picture_of(scene, **options):
    return retrobump.Renderer.of_scene(scene, **SMALL, **options).picture()


def reported(*words):
    done = subprocess.run([PROGRAM, *words, "--json"], check=True, capture_output=True)
    return json.loads(done.stdout)


class Package(unittest.TestCase):
    def check_picture(self, renderer, expected):
        renderer.picture()[..., [2, 1, 0, 3]].tofile("picture.raw")
        subprocess.run([PROGRAM, "diff", expected, "picture.raw", "--raw", "8888"], check=True)

    def test_scene(self):
        words = ["torus", "--model", "geforce2", "--size", "90x50"]
        renderer = retrobump.Renderer.of_scene(*words)
        renderer.set_light(1, 0.5, 2)
        subprocess.run([PROGRAM, "render", *words, "--light", "1,0.5,2", "-o", "a.png"], check=True)
        self.check_picture(renderer, "a.png")
        self.assertEqual(renderer.depth().max(), 2**24 - 1)

    def test_trace(self):
        frames = VECTORS / "voodoo/frames"
        renderer = retrobump.Renderer.of_trace((frames / "depth_z.trace").read_bytes())
        self.check_picture(renderer, frames / "depth_z.png")
        np.testing.assert_array_equal(renderer.words() >> 11, renderer.picture()[..., 0] >> 3)

    def test_stage(self):
        rows = np.genfromtxt(VECTORS / "pvr2/bump.csv", np.int32, delimiter=",", names=True)
        columns = {name: rows[name] for name in rows.dtype.names}
        np.testing.assert_array_equal(retrobump.evaluate("pvr2/bump", "out_i", **columns),
                                      rows["out_i"])

    def test_errors(self):
        with self.assertRaisesRegex(retrobump.Error, "'voodoo'"):
            retrobump.Renderer.of_scene("torus", "--model", "vodoo")
        with self.assertRaisesRegex(retrobump.Error, "s needs an array of integers"):
            retrobump.evaluate("pvr2/bump", "out_i", s=0.5, r=0, k1=0, k2=0, k3=0, q=0)

    def test_keywords_are_options(self):
        switch = retrobump.models()["voodoo"]["switches"][0]
        name, value = switch["name"], switch["values"][-1]
        renderer = retrobump.Renderer.of_scene(
            "torus", model="voodoo", faces=np.int64(200), strength=np.float32(0.5), size=(90, 50),
            light=np.array([-1, 0.5, 2]), set={name: value}, base_map=None)
        reported("render", "torus", "--model", "voodoo", "--faces", "200", "--strength", "0.5",
                 "--size", "90x50", "--light=-1,0.5,2", "--set", f"{name}={value}", "-o", "a.png")
        self.check_picture(renderer, "a.png")
        with self.assertRaisesRegex(retrobump.Error, "--strength"):
            picture_of("torus", model="voodoo", strenght=2)

    def test_arrays_are_maps(self):
        deep = np.rint(HILLS * 65535).astype(np.uint16)
        bumpy = picture_of("sphere", model="blinn", height_map=HILLS)
        np.testing.assert_array_equal(bumpy, picture_of("sphere", model="blinn", height_map=deep))
        self.assertTrue((bumpy != picture_of("sphere", model="blinn", height_map=0 * deep)).any())
        report = retrobump.convert(np.asfortranarray(deep), "hills.png", to="height")
        self.assertEqual((report["input"]["file"], report["input"]["width"]), ("source.png", 32))
        self.assertEqual(retrobump.describe(HILLS)["format"], "16-bit grey")
        self.assertEqual(retrobump.diff(deep, "hills.png")["differing_pixels"], 0)
        red = picture_of("sphere", model="plain", base_map=np.uint8([[[255, 0, 0]]]))[36, 68]
        self.assertTrue(red[0] > 50 and red[1] == red[2] == 0, red)
        for bad, complaint in ((HILLS * 2, "outside 0 to 1"), (HILLS * np.nan, "outside 0 to 1"),
                               (deep.astype(int), "int64"), (HILLS[0], "shape")):
            with self.assertRaisesRegex(retrobump.Error, "height_map.*" + complaint):
                picture_of("sphere", model="blinn", height_map=bad)

    def test_arrays_are_meshes(self):
        positions = [[0, 0, 0], [1, 0, 0.5], [1, 1, 0], [0, 1, 0]]
        uvs = np.array(positions)[:, :2]
        Path("quad.obj").write_text("v 0 0 0\nv 1 0 0.5\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\n"
                                    "vt 1 1\nvt 0 1\nf 1/1 2/2 3/3\nf 1/1 3/3 4/4\n")
        mesh = retrobump.Mesh(positions, [[0, 1, 2], [0, 2, 3]], uvs)
        expected = picture_of(Path("quad.obj"), model="geforce2", height_map=HILLS)
        self.assertGreater(np.unique(expected).size, 30)
        np.testing.assert_array_equal(picture_of(mesh, model="geforce2", height_map=HILLS),
                                      expected)
        with_normals = retrobump.Mesh(positions, [[0, 1, 2, 3]], normals=[[0, 0, 1]] * 4)
        self.assertTrue(picture_of(with_normals, model="plain")[36, 68, :3].any())
        with self.assertRaisesRegex(retrobump.Error, "from 0 to 3"):
            picture_of(retrobump.Mesh(positions, [[0, 1, -1]]), model="plain")

    def test_measures(self):
        words = ["sphere", "--model", "pvr2-flat", "--size", "160x120"]
        renderer = retrobump.Renderer.of_scene(*words)
        seams = renderer.seams()
        self.assertGreater(seams.smooth.mean, 1)
        self.assertEqual(seams.smooth.mean, reported("seams", *words)["mean_step"])
        smooth = seams.edges[np.isin(seams.edges["kind"], ["level", "creased"])]
        self.assertAlmostEqual(np.average(smooth["step"], weights=smooth["length"]),
                               seams.smooth.mean, places=4)
        self.assertTrue(((0 < smooth["end"]) & (smooth["end"] < (160, 120))).all())
        self.assertEqual(renderer.error().mean,
                         reported("compare", *words, "-o", "a.png")["models"][0]["mean_error"])
        renderer.set_model("blinn")
        self.assertEqual(renderer.error(), retrobump.PictureError(0, 0, 0))

    def test_commands(self):
        trace = (VECTORS / "voodoo/frames/depth_z.trace").read_bytes()
        picture = retrobump.Renderer.of_trace(trace).picture()
        self.assertEqual(retrobump.diagnose(trace, picture)["differing_at_first"], 0)
        self.assertEqual(retrobump.inspect(trace, (20, 30))["final"], list(picture[30, 20, :3]))
        other = picture.copy()
        other[30, 20, 1] ^= 4
        found = retrobump.diff(picture, other)
        self.assertEqual((found["differing_pixels"], found["first"]), (1, [20, 30]))
        self.assertEqual(retrobump.diff(picture, other, tolerance=4)["differing_pixels"], 0)
        with self.assertRaisesRegex(retrobump.Error, "^a.png is .* the sizes must be equal"):
            retrobump.diff(picture, other[1:])

    def test_threads_forks_and_copies(self):
        expected = draw_shared()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            pictures = pool.map_async(draw_shared, range(4)).get(120)
        with ThreadPoolExecutor(4) as pool:
            pictures += pool.map(draw_shared, range(40))
        self.assertTrue(expected[..., :3].any() and (np.array(pictures) == expected).all())
        for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
            with self.assertRaisesRegex(TypeError, "cannot be copied"):
                duplicate(SHARED)

    def test_live_powervr(self):
        folder = VECTORS / "pvr2-dumps"
        memory, registers = (
            gzip.decompress((folder / f"{part}_object_lists_1.bin.gz").read_bytes())
            for part in ("vram", "pvr_regs"))
        chip = retrobump.PowerVR(threads=2)
        chip.write(0, memory)
        picture = chip.render(registers)
        self.assertEqual(picture.shape, (96, 128, 4))
        self.assertEqual(zlib.crc32(chip.read()), 0x36d4afc5)
        dump = (folder / "object_lists_1.pvrdmp").read_bytes()
        np.testing.assert_array_equal(retrobump.Renderer.of_trace(dump).picture(), picture)
        self.assertRaises(retrobump.Error, chip.write, 1, memory)
        self.assertRaises(retrobump.Error, chip.render, b"")

    def test_live_voodoo(self):
        fbz_mode, clip_x, clip_y, fastfill, colour_1 = 0x110, 0x118, 0x11c, 0x124, 0x148
        card = retrobump.Voodoo(record=True)
        card.set_init_enable(1)
        card.write32(0x214, 10 << 4)  # fbiInit1: rows of 640 pixels
        card.write32(0x218, 150 << 11)  # fbiInit2: buffers of 150 pages
        for address, data in (fbz_mode, 1 << 9), (clip_x, 8), (clip_y, 4):
            card.write32(address, data)

        def filled(colour):
            card.write32(colour_1, colour)
            card.write32(fastfill, 0)
            return card.picture((16, 8))

        expected = np.full((8, 16, 4), (0, 0, 0, 255), np.uint8)
        expected[:4, :8, 0] = 255
        np.testing.assert_array_equal(filled(0xff0000), expected)
        self.assertEqual(card.read32(colour_1), 0xff0000)
        replayed = retrobump.Renderer.of_trace(card.recording()).picture()
        np.testing.assert_array_equal(replayed[:8, :16], expected)

        other = retrobump.Voodoo()
        other.restore(card.save())
        self.assertEqual(list(filled(0x0000ff)[0, 0]), [0, 0, 255, 255])
        np.testing.assert_array_equal(other.picture((16, 8)), expected)
        self.assertEqual(other.display().swaps, 0)
        with self.assertRaisesRegex(retrobump.Error, "does not fit"):
            card.write16(0x400000, 1 << 16)
        with self.assertRaisesRegex(retrobump.Error, "generation"):
            retrobump.Voodoo(3)

    def test_locale(self):
        expected = picture_of("CYLINDER", model="BLINN", strength=0.5)
        self.addCleanup(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
        try:
            locale.setlocale(locale.LC_ALL, "tr_TR.UTF-8")
        except locale.Error:
            self.skipTest("there is no Turkish locale")
        np.testing.assert_array_equal(picture_of("CYLINDER", model="BLINN", strength=0.5), expected)


unittest.main(argv=sys.argv[:1])
