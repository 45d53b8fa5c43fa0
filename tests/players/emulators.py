"""emulators.py RETROBUMP [TEST...]: runs the players in Wine, Bochs and MAME, in this folder.

This checks the players. It is no evidence about any chip. It needs an X display of 640x480.
"""
import json
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
GUESTS = HERE.parents[1] / "players"
RETROBUMP = Path(sys.argv.pop(1)).resolve()


def call(*words: object, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)) -> bytes:
    done = subprocess.run([str(word) for word in words], cwd=cwd, timeout=300,
                          stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode not in statuses:
        raise AssertionError(f"{words} gave {done.returncode}: {done.stderr[-2000:]!r}")
    return done.stdout


def retrobump(*words: object) -> Any:
    return json.loads(call(RETROBUMP, *words, "--json", statuses=(0, 1)))


def add_scene(chip: str, scene: str, size: str, model: str, *options: str) -> None:
    name = "-".join([scene, *options[1::2]]).replace("=", "-")
    retrobump("render", scene, "--size", size, "--model", model, *options,
              "--trace", f"suite/{chip}/{name}.trace", "-o", f"suite/{chip}/{name}.png")


def difference(kit: Path, name: str, *options: object) -> Any:
    return retrobump("diff", kit / f"expected/{name}.png", kit / f"pictures/{name}.bmp", *options)


def setUpModule() -> None:
    retrobump("conformance", "-o", "suite")


class Direct3D(unittest.TestCase):
    kit = Path("cards/direct3d")

    @classmethod
    def setUpClass(cls) -> None:
        add_scene("g400", "torus", "320x240", "g400")
        add_scene("g400", "water", "160x120", "g400", "--recipe", "reflection")
        shutil.copy(HERE / "states.trace", "suite/g400")
        retrobump("player", "suite/g400", "-o", "cards", "--set", "divisor=127")
        cls.refused = retrobump("player", "suite/geforce2", "-o", "cards")["refused"]
        # Wine is installed for 64 bits only, so it gets the same source built for that.
        call("x86_64-w64-mingw32-gcc-posix", GUESTS / "direct3d/guest.c", "-Werror",
             f"@{GUESTS}/direct3d/guest.options", "-o", cls.kit / "PLAY64.EXE")
        os.environ.setdefault("WINEPREFIX", str(Path("wine").resolve()))
        os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d")
        cls.addClassCleanup(call, "wineserver", "--wait")
        cls.play(cls.kit)

    @staticmethod
    def play(kit: Path, *options: str) -> str:
        """Gives the log. On a busy machine Wine kills a program that is slow to leave."""
        call("wine", kit / "PLAY64.EXE", "/quiet", *options, statuses=(0, 1, -signal.SIGKILL))
        return (kit / "pictures/play.log").read_text()

    def test_the_32_bit_file_asks_only_for_what_windows_98_has(self) -> None:
        allowed = {(words[0], name) for line in (HERE / "imports.txt").read_text().splitlines()[1:]
                   if (words := line.split()) for name in words[1:]}
        dump = call("i686-w64-mingw32-objdump", "-p", self.kit / "PLAY.EXE").decode()
        imports = {(part.split()[0], name) for part in dump.split("DLL Name:")[1:]
                   for name in re.findall(r"^\t\w+\t +\d+ +(\S+)$", part, re.M)}
        self.assertEqual(imports, allowed)
        self.assertIn("pei-i386", dump)
        self.assertRegex(dump, r"MajorOSystemVersion\s+4\n(.|\n)*MajorSubsystemVersion\s+4\n")

    def test_pictures_agree_wherever_direct3d_fixes_them(self) -> None:
        tolerances = {"matrix": 0, "u2-divisor": 0, "u2-five-bits": 0,
                      "u5-divide": 0, "u9-environment-size": 0, "u1-dot-rounding": 0, "blend": 2,
                      "u2-divisor-fine": 2, "u4-luminance": 2, "u8-texel-centres": 2,
                      "u3-colour-interpolator": 2, "u5-bilinear": 2, "states": 2}
        for name, tolerance in tolerances.items():
            with self.subTest(name):
                self.assertLessEqual(difference(self.kit, name)["max_error"], tolerance)
        # Its du is -128, which is -1 under either divisor, but the switch moves its ties.
        self.assertEqual(retrobump("diff", "suite/g400/u1-matrix-format.png",
                                   self.kit / "pictures/u1-matrix-format.bmp")["max_error"], 0)
        for name, pixels in {"torus": 320 * 240, "water-reflection": 160 * 120}.items():
            with self.subTest(name):
                far = difference(self.kit, name, "--tolerance", 8)["differing_pixels"]
                self.assertLess(far, pixels // 15)
        self.assertEqual([Path(each["trace"]).stem for each in self.refused],
                         ["cube-map", "u2-scale"])

    def test_settle_reads_wine_as_wine(self) -> None:
        report = retrobump("settle", self.kit)
        answers = {each["pattern"]: [answer["key"] for answer in each["answers"]]
                   for each in report["questions"]}
        self.assertEqual(answers, {
            "u1-matrix-format": ["fine"], "u2-divisor": ["127"], "u2-divisor-fine": ["127"],
            "u2-five-bits": ["full-range"], "u3-offset-precision": ["finer"],
            "u4-luminance": ["clamped"], "u5-divide": ["after"], "u6-one-pass": ["one"],
            "u7-environment-level": ["shifted"], "u8-texel-centres": ["centres"],
            "u9-environment-size": ["2048"], "u10-dither": ["truncated"],
            "u1-dot-rounding": ["once"], "u2-scale": [], "u3-colour-interpolator": ["perspective"],
            "u4-dither": ["truncated"], "u5-bilinear": ["nv2a"]})
        self.assertIn("Wine drew these pictures", report["warnings"][0])
        for topic in ("Card", "Driver", "Limits", "Bump format"):
            self.assertTrue(any(line.startswith(topic) for line in report["card"]), topic)

    def test_full_screen_draws_the_same_and_a_damaged_list_stops_only_itself(self) -> None:
        kit = Path("full screen")
        (kit / "lists").mkdir(parents=True)
        shutil.copy(self.kit / "PLAY64.EXE", kit)
        for name in ("matrix", "u10-dither"):
            whole = (self.kit / f"lists/{name}.lst").read_bytes()
            (kit / f"lists/{name}.lst").write_bytes(whole)
            (kit / f"lists/cut-{name}.lst").write_bytes(whole[:len(whole) // 2])
        log = self.play(kit, "/full")
        for name in ("matrix", "u10-dither"):
            self.assertEqual((kit / f"pictures/{name}.bmp").read_bytes(),
                             (self.kit / f"pictures/{name}.bmp").read_bytes())
        for words in ("Screen: full", "cut short", "2 of 4 pictures"):
            self.assertIn(words, log)
        self.assertNotIn("no display mode", log)


class Voodoo(unittest.TestCase):
    def boot(self, kit: Path, model: str | None) -> tuple[int, str]:
        """Gives PLAY.COM's status and messages, and saves its files."""
        call("nasm", "-Werror", "-f", "bin", HERE / "dos_stub.asm", "-o", kit / "stub.bin")
        disk = (kit / "stub.bin").read_bytes() + (kit / "PLAY.COM").read_bytes().ljust(15 * 512)
        disk += (kit / "PLAY.LST").read_bytes()
        cylinder = 16 * 63 * 512
        (kit / "disk.img").write_bytes(disk + bytes(-len(disk) % cylinder))
        card = ["plugin_ctrl: voodoo=1", "pci: enabled=1, chipset=i440fx, slot1=voodoo",
                f"voodoo: enabled=1, model={model}"] if model else []
        (kit / "bochsrc").write_text("\n".join([
            *card, "ata0-master: type=disk, path=disk.img, mode=flat", "boot: disk",
            "port_e9_hack: enabled=1", "display_library: x", "log: bochs.log",
            "sound: driver=dummy", "speaker: enabled=0", "panic: action=fatal", ""]))
        (kit / "continue").write_text("c\n")  # Debian's build starts in its debugger
        output = call("bochs", "-q", "-f", "bochsrc", "-rc", "continue", cwd=kit, statuses=(0, 1))
        rest, messages, path = output[output.index(b"<dos>") + 5:], b"", kit
        while rest[0] != 0x4c:
            function, handle, length = struct.unpack_from("<BHH", rest)
            data, rest = rest[5:5 + length], rest[5 + length:]
            if function == 0x3c:
                path = kit / "pictures" / data.split(b"\0")[0].decode().removeprefix("PICTURES\\")
                path.write_bytes(b"")
            elif function == 0x40 and handle != 1:
                with path.open("ab") as file:
                    file.write(data)
            elif function in (0x09, 0x40):
                messages += data.split(b"$")[0]
        return rest[1], messages.decode()

    def test_pictures_are_exact_under_the_dosbox_x_preset_but_for_two_faults_of_bochs(self) -> None:
        add_scene("voodoo", "torus", "640x480", "voodoo")
        # Bochs loses 32-bit writes to the frame buffer unless the origin is at the bottom, and
        # fills a whole page when told to fill part. Twins that avoid those faults must be exact.
        twins = {"lfb": ("w 114 14\n", "w 21c fc00000\nw 114 2014\n"),
                 "fifo-setup": ("w 2e4 20000 80\n", "w 2e4 20000 1ff\n")}
        for name, change in twins.items():
            text = Path(f"suite/voodoo/{name}.trace").read_text()
            Path(f"suite/voodoo/twin-{name}.trace").write_text(text.replace(*change))
        made = retrobump("player", "suite/voodoo", "-o", "bochs", "--set", "like=dosbox-x")
        self.assertEqual(made["refused"], [])
        self.assertEqual(len(made["written"]), len(list(Path("suite/voodoo").glob("*.trace"))))
        kit = Path("bochs/voodoo")
        for model in ("voodoo1", "voodoo2"):
            status, messages = self.boot(kit, model)
            self.assertEqual(status, 0, messages)
            for words in ("for emulators only", "saved", "skipped, since it needs"):
                self.assertIn(words, messages)
        table = retrobump("diff", kit / "expected", kit / "pictures")
        stems = {each["name"]: Path(each["trace"]).stem for each in made["written"]}
        self.assertEqual({stems[row["name"]]: row.get("differing_pixels")
                          for row in table["files"] if not row["passed"]},
                         {"lfb": 48 * 48, "fifo-setup": 608})
        self.assertEqual(table["passed"], len(stems) - len(twins))

    def test_a_machine_without_the_card_is_told_so(self) -> None:
        retrobump("player", "suite/voodoo/fill.trace", "-o", "no-card")
        status, messages = self.boot(Path("no-card/voodoo"), None)
        self.assertEqual(status, 2)
        self.assertIn("No Voodoo", messages)


class Dreamcast(unittest.TestCase):
    """MAME has no bump unit, and its shading is far off, so few of its pixels can be compared."""
    kit = Path("mame/dreamcast")

    @classmethod
    def setUpClass(cls) -> None:
        add_scene("pvr2", "torus", "150x110", "pvr2-flat")
        retrobump("player", "suite/pvr2", "-o", "mame")

    def boot(self, name: str, has_dcload: bool) -> None:
        roms = self.kit / "roms/dc"
        roms.mkdir(parents=True, exist_ok=True)
        call("sh4-linux-gnu-as", "--little", "--isa=sh4", "--fatal-warnings",
             *["--defsym", "DCLOAD=1"] * has_dcload, HERE / "dreamcast_rom.s", "-o", roms / "rom.o")
        call("sh4-linux-gnu-objcopy", "-O", "binary", roms / "rom.o", roms / "rom.bin")
        rom = (roms / "rom.bin").read_bytes().ljust(0x100)
        rom += (self.kit / f"programs/{name}.bin").read_bytes()
        (roms / "mpr-21931.ic501").write_bytes(rom.ljust(2 << 20))
        (roms / "dcus_ntsc.bin").write_bytes(b"\xff" * (128 << 10))
        call(shutil.which("mame") or "/usr/games/mame", "dc", "-noreadconfig", "-rompath", "roms",
             "-video", "none", "-sound", "none", "-nothrottle", "-skip_gameinfo",
             "-seconds_to_run", 6, "-autoboot_script", HERE / "mame.lua", cwd=self.kit)
        if not has_dcload:
            (self.kit / "serial.bmp").rename(self.kit / f"pictures/{name}.bmp")

    def test_a_texture_comes_back_through_dcload_and_through_the_serial_port(self) -> None:
        for has_dcload in (False, True):
            with self.subTest(has_dcload=has_dcload):
                self.boot("point", has_dcload)
                found = difference(self.kit, "point", "--precision", 888)
                self.assertLessEqual(found["max_error"], 1)
                (self.kit / "pictures/point.bmp").unlink()

    def test_both_lists_of_a_mesh_are_drawn_in_its_shape(self) -> None:
        self.boot("torus", has_dcload=False)
        file = (self.kit / "pictures/torus.bmp").read_bytes()
        self.assertEqual(struct.unpack_from("<ii", file, 18), (150, 110))
        # With no strips, the same trace is its background.
        text = (self.kit / "traces/torus.trace").read_text()
        (self.kit / "empty.trace").write_text(text[:text.index("strip")])
        retrobump("replay", self.kit / "empty.trace", "-o", self.kit / "empty.png")
        ours, theirs = (
            retrobump("diff", self.kit / "empty.png", self.kit / path, "--tolerance", 9,
                      "--precision", 565)["differing_pixels"]
            for path in ("expected/torus.png", "pictures/torus.bmp"))
        self.assertGreater(ours, 2000)
        self.assertAlmostEqual(theirs, ours, delta=ours // 10)

    def test_the_elf_file_holds_the_raw_binary(self) -> None:
        elf = self.kit / "programs/point.elf"
        call("sh4-linux-gnu-objcopy", "-O", "binary", elf, self.kit / "from-elf.bin")
        self.assertEqual((self.kit / "from-elf.bin").read_bytes(),
                         elf.with_suffix(".bin").read_bytes())
        headers = call("sh4-linux-gnu-readelf", "-hl", elf).decode()
        self.assertRegex(headers, r"Entry point address: +0x8c010000")
        self.assertRegex(headers, r"LOAD +0x000100 0x8c010000")


if __name__ == "__main__":
    unittest.main(verbosity=2)
