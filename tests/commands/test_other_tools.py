"""Points and tracks to and from ImageJ, napari, DeepLabCut and plain tables."""

import csv
import io
import json
import struct
import unicodedata
import zipfile

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose
from program import DATA, SAMPLES, noise, refusal, rows_of, run

WIDTH, HEIGHT, FRAMES = 128, 96, 6
PLACES = [(40, 30), (80, 32), (84, 60), (44, 64)]
FRACTIONS = [(x + 0.25, y + 0.5) for x, y in PLACES]
# The types in ImageJ's RoiDecoder.
POLYGON, RECTANGLE, OVAL, LINE, FREE_LINE, POLYLINE, _, FREEHAND, TRACED, ANGLE, POINTS = range(11)


def moved(places, x, y):
    return [(each[0] + x, each[1] + y) for each in places]


def lines(pattern, places=PLACES, head=""):
    return head + "".join(pattern.format(x=x, y=y, i=i, n=i + 1) + "\n" for i, (x, y) in enumerate(places))


def roi(kind, places, name="0030-0040", position=0, czt=(0, 0, 0), slices=()):
    """A rectangle or an oval takes two opposite corners."""
    xs, ys = np.array(places, float).T
    left, top, right, bottom = (int(value) for value in (xs.min(), ys.min(), xs.max(), ys.max()))
    sub_pixel = bool((xs % 1).any() or (ys % 1).any())
    head, body = bytearray(64), b""
    struct.pack_into(">4shBx4h", head, 0, b"Iout", 228, kind, top, left, bottom, right)
    if kind == LINE:
        struct.pack_into(">4f", head, 18, *places[0], *places[1])
    elif kind in (RECTANGLE, OVAL):
        if sub_pixel:
            struct.pack_into(">4f", head, 18, *places[0], np.ptp(xs), np.ptp(ys))
    else:
        struct.pack_into(">H", head, 16, len(places))
        body = np.array([xs - left, ys - top]).astype(">i2").tobytes()
        body += np.array([xs, ys], ">f4").tobytes() if sub_pixel else b""
    second = 64 + len(body)
    struct.pack_into(">h4xii", head, 50, 128 * sub_pixel, position, second)
    text = name.encode("utf-16-be")
    counters = second + 64 + len(text) if slices else 0
    tail = struct.pack(">4x5i24xi12x", *czt, second + 64, len(text) // 2, counters)
    return bytes(head) + body + tail + text + b"".join(struct.pack(">i", each << 8) for each in slices)


def zipped(*rois, **others):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in {**{f"{i}.roi": each for i, each in enumerate(rois)}, **others}.items():
            file.writestr(name, content)
    return archive.getvalue()


def deeplabcut(rows, parts=("a", "b", "c", "d"), coords=("x", "y"), individuals=(), index_columns=1):
    """Each row is its index and then its values."""
    header = {"scorer": ["me"] * len(parts), "individuals": individuals, "bodyparts": parts}
    pad = [""] * (index_columns - 1)
    table = [[key, *pad, *np.repeat(names, len(coords))] for key, names in header.items() if names]
    table += [["coords", *pad, *coords * len(parts)], *rows]
    return "".join(",".join(map(str, row)) + "\n" for row in table)


def flat(places, *likelihood):
    return [value for place in places for value in (*place, *likelihood)]


def contours_in(rows, frame):
    found = {}
    for row in rows:
        if int(row["frame"]) == frame:
            found.setdefault(row["contour"], []).append((float(row["x"]), float(row["y"])))
    return found


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """It moves 2 px to the right in each frame, so a wrong start frame gives wrong places."""
    path = tmp_path_factory.mktemp("clip") / "clip.tif"
    texture = noise(HEIGHT // 2, WIDTH // 2).repeat(2, 0).repeat(2, 1)
    frames = np.array([np.roll(texture, 2 * frame, 1) for frame in range(FRAMES)])
    tifffile.imwrite(path, frames, imagej=True, metadata={"axes": "TYX", "fps": 25})
    return path


@pytest.fixture
def theirs(tmp_path):
    def write(content):
        (tmp_path / "theirs").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "theirs"

    return write


@pytest.fixture
def start(clip, theirs, tmp_path):
    """The contours in one frame of the tracks from those start points."""

    def call(content, *flags, frame=0, clip=clip):
        run("track", clip, "--points", theirs(content), "-o", tmp_path / "t.csv", *flags)
        return contours_in(rows_of(tmp_path / "t.csv"), frame)

    return call


@pytest.fixture
def run_workspace(clip, tmp_path):
    def call(*flags, **keys):
        work = {"format_version": 1, "input": str(clip), "chain": [{"op": "track"}], **keys}
        (tmp_path / "w.kscope").write_text(json.dumps(work))
        run("run", tmp_path / "w.kscope", "-o", tmp_path / "run.csv", *flags)
        return tmp_path / "run.csv"

    return call


@pytest.fixture
def review(run_workspace, theirs):
    """The rows of a file that is read as tracks."""

    def call(content, **keys):
        rival = {"file": str(theirs(content))}
        return rows_of(run_workspace(rival=rival, view={"reviews_rival": True}, **keys))

    return call


def trackmate(frames, unit="pixel"):
    head = "LABEL,TRACK_ID,POSITION_X,POSITION_Y,FRAME\nLabel,Track ID,X,Y,Frame\nLabel,Track ID,X,Y,Frame\n"
    rows = "".join(lines(f"ID{{n}},{{i}},{{x}},{{y}},{t}", at) for t, at in enumerate(frames))
    return f"{head},,({unit}),({unit}),\nID9,,5,5,0\n{rows}"


TABLES = {
    "commas": lines("{x},{y}"),
    "tabs": lines("{x}\t{y}"),
    "aligned": lines("  {x:6.1f}  {y:6.1f}"),
    "savetxt": lines("{x:.18e} {y:.18e}", head="# x y\n"),
    "savetxt with y first": lines("{y},{x}", head="# y,x\n"),
    "tuples": lines("({x}, {y}),"),
    "printed array": str(np.array(PLACES, float)),
    "decimal commas": lines("{x},0;{y},0"),
    "quoted": lines('"{x}","{y}"'),
    "Excel's UTF-8": lines("{x},{y}\r", head="\ufeff") + ",\r\n",
    "Excel's UTF-16": lines("{x}\t{y}\r").encode("utf-16"),
    "header": lines("{x} {y}", head="X Y\n"),
    "y first": lines("{y},{x}", head="y,x\n"),
    "units and a title": lines("p{i};{x};{y}", head="Wall\nname;X (px);Y (px)\n"),
    "pandas": lines("{i},{x},{y},0", head=",x,y,frame\n"),
    "ImageJ's points": lines("{n},0,9,{x:.3f},{y:.3f},1", head=" ,Area,Mean,X,Y,Slice\n"),
    "ImageJ's points, with tabs": lines("{n}\tclip.tif\t{x}\t{y}", head=" \tLabel\tX\tY\n"),
    "ImageJ's centroids": lines("{n},25,{x}.500,{y}.500", head=" ,Area,X,Y\n"),
    "ImageJ's summarized points": lines("{n},,0,{x},{y}", head=" ,Label,Area,X,Y\n")
    + "5,Mean,0,62,46.5\n6,SD,0,23.2,18\n7,Min,0,40,30\n8,Max,0,84,64\n",
    "ImageJ's centroids without numbers": lines("25,{x}.500,{y}.500", head="Area,X,Y\n"),
    "ROI": roi(POINTS, PLACES),
    "napari": lines("{i}.0,{y}.0,{x}.0", head="index,axis-0,axis-1\n"),
    "napari's features": lines("{i},0.0,{y},{x},cell", head="index,axis-0,axis-1,axis-2,label\n"),
    "DeepLabCut": deeplabcut([["labeled-data/clip7/img000.png", *flat(PLACES)]]),
}


@pytest.mark.parametrize("form", TABLES)
def test_each_form_gives_the_same_start_points(start, form):
    assert start(TABLES[form]) == {"endo": PLACES}


@pytest.mark.parametrize("form", ["ImageJ's points", "ROI", "napari", "DeepLabCut"])
def test_other_tools_have_seen_the_picture_without_the_crop(start, form):
    assert start(TABLES[form], "--crop=10,4,110x90") == {"endo": moved(PLACES, -10, -4)}


def test_a_point_outside_the_crop_is_quoted_as_the_file_has_it(clip, theirs, tmp_path):
    flags = ["--crop=50,4,70x90", "-o", tmp_path / "t.csv"]
    for content, reason in (
        ("40,30\n", "(40, 30) is outside the crop 50,4,70x90; "),
        ("contour,x,y\nendo,80,32\n", "(80, 32) is outside the crop 50,4,70x90, from whose corner"),
    ):
        assert reason in refusal("track", clip, "--points", theirs(content), *flags, status=1)


def test_our_own_points_count_from_the_crop(start):
    assert start(lines("endo,{x},{y}", head="contour,x,y\n"), "--crop=10,4,110x90") == {"endo": PLACES}


IN_FRAME_2 = {
    "table": lines("2,{x},{y}", head="frame,x,y\n"),
    "Results of a stack": lines("{n},{x},{y},3", head=" ,X,Y,Slice\n"),
    "Results of a hyperstack": lines("{n},{x},{y},2,1,3", head=" ,X,Y,Ch,Slice,Frame\n"),
    "ROI of a stack": roi(POINTS, PLACES, position=3),
    "ROI of slices": roi(POINTS, PLACES, czt=(1, 3, 0)),
    "ROI of a hyperstack": roi(POINTS, PLACES, czt=(2, 1, 3)),
    "ROI with a slice for each point": roi(POINTS, PLACES, slices=[3] * 4),
    "napari": lines("{i},2.0,{y},{x}", head="index,axis-0,axis-1,axis-2\n"),
    "napari in four axes": lines("{i},2,0,{y},{x}", head="index,axis-0,axis-1,axis-2,axis-3\n"),
    "labels from Windows": deeplabcut([["labeled-data\\clip7\\img002.png", *flat(PLACES)]]),
    "labels in three columns": deeplabcut(
        [["labeled-data", "clip7", "img002.png", *flat(PLACES)]], index_columns=3
    ),
    "labels with a gap before": deeplabcut(
        [["img0.png", *flat(PLACES[:3]), "", ""], ["img2.png", *flat(PLACES)]]
    ),
    "analysis that is unsure before": deeplabcut(
        [[0, *flat([(3, 3)] * 4, 0.001)], [1, *flat([(3, 3)] * 4, 0.001)], [2, *flat(PLACES, 0.99)]],
        coords=("x", "y", "likelihood"),
    ),
}


@pytest.mark.parametrize("form", IN_FRAME_2)
def test_points_start_in_their_own_frame(start, form):
    assert start(IN_FRAME_2[form], frame=2) == {"endo": PLACES}


@pytest.mark.parametrize("slices", [1, 3])
def test_a_points_slice_in_a_hyperstack_counts_the_channels_too(start, clip, tmp_path, slices):
    channels = tifffile.imread(clip)[:, None, None].repeat(slices, 1).repeat(2, 2)
    tifffile.imwrite(tmp_path / "two.tif", channels, imagej=True, metadata={"axes": "TZCYX"})
    points = roi(POINTS, PLACES, slices=[4 * slices + 1] * 4)  # the first channel of the third frame
    assert start(points, frame=2, clip=tmp_path / "two.tif") == {"endo": PLACES}


def test_imagejs_table_of_a_calibrated_clip_is_warned_of(clip, theirs, tmp_path):
    scaled = tmp_path / "scaled.tif"
    metadata = {"axes": "TYX", "unit": "mm", "fps": 25}
    tifffile.imwrite(scaled, tifffile.imread(clip), imagej=True, resolution=(2, 2), metadata=metadata)
    for source, form, warns in (
        (scaled, "ImageJ's points", 1),
        (scaled, "ROI", 0),
        (clip, "ImageJ's points", 0),
    ):
        result = run("track", source, "--points", theirs(TABLES[form]), "-o", tmp_path / "t.csv")
        assert result.stderr.count("taken as pixels") == warns


@pytest.mark.parametrize("places", [PLACES, FRACTIONS], ids=["whole", "sub-pixel"])
def test_imagejs_areas_run_along_pixel_edges_and_its_lines_through_centres(start, places):
    areas, paths = [POLYGON, FREEHAND, TRACED], [FREE_LINE, POLYLINE, ANGLE, POINTS]
    (left, top), _, (right, bottom), _ = places
    found = start(
        zipped(
            *(roi(kind, places, f"type {kind}") for kind in areas + paths),
            roi(LINE, places[:2], "line"),
            roi(RECTANGLE, places[::2], "box"),
            roi(OVAL, places[::2], "oval"),
        )
    )
    centre = np.array([left + right - 1, top + bottom - 1]) / 2
    assert_allclose(np.hypot(*((found.pop("oval") - centre) / (22, 15)).T), 1, atol=1e-3)
    assert found == {
        **{f"type {kind}": moved(places, -0.5, -0.5) for kind in areas},
        **{f"type {kind}": places for kind in paths},
        "line": places[:2],
        "box": moved([(left, top), (right, top), (right, bottom), (left, bottom)], -0.5, -0.5),
    }


def test_an_outline_may_touch_the_pictures_edges(start):
    corners = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
    assert_allclose(start(roi(POLYGON, corners))["endo"], moved(corners, -0.5, -0.5), atol=0.5)


RING, ARC = [(422, 394), (321, 497), (221, 394), (321, 291)], [(422, 394), (390, 470), (321, 497), (250, 470)]
SHAPES = "index,shape-type,vertex-index,axis-0,axis-1\n"


@pytest.mark.parametrize(
    ("places", "closed", "forms"),
    [
        (ARC, 1, [roi(POLYGON, moved(ARC, 0.5, 0.5)), lines("0,polygon,{i},{y},{x}", ARC, SHAPES)]),
        (RING, 0, [roi(POLYLINE, RING), lines("0,path,{i},{y},{x}", RING, SHAPES)]),
        (RING, 1, [lines("{x},{y}", RING)]),
        (ARC, 0, [lines("{x},{y}", ARC)]),
    ],
    ids=["polygons", "paths", "ring of pairs", "arc of pairs"],
)
def test_a_shapes_kind_or_else_its_look_says_whether_it_is_closed(start, tmp_path, places, closed, forms):
    def measured(content):
        start(content, "--frames=4", "--measurements", tmp_path / "m.csv", clip=SAMPLES / "heart.avi")
        return rows_of(tmp_path / "m.csv")

    ours = [measured(lines(f"endo,{{x}},{{y}},{each}", places, "contour,x,y,closed\n")) for each in (0, 1)]
    assert [ours.index(measured(form)) for form in forms] == [closed] * len(forms) and ours[0] != ours[1]


def test_a_roi_set_keeps_its_names_and_passes_over_other_files(start):
    rois = [
        roi(POINTS, PLACES[i : i + 1], name)
        for i, name in enumerate(["ENDO", "Epi", "Wand ü心", "0064-0044"])
    ]
    found = start(zipped(*rois, **{"__MACOSX/._0.roi": "resources", "notes.txt": "hello"}))
    assert list(found.values()) == [[place] for place in PLACES]
    assert list(found)[:3] == ["endo", "epi", "Wand ü心"]
    assert start(zipped(*(roi(POINTS, [place]) for place in PLACES))) == {"endo": PLACES}


def test_naparis_shapes_are_contours(start):
    box = [(40, 30), (80, 30), (80, 60), (40, 60)]
    shapes = [("polygon", FRACTIONS), ("rectangle", box), ("line", PLACES[:2]), ("ellipse", box)]
    rows = [
        lines(f"{index},{kind},{{i}},1.0,{{y}},{{x}}", places) for index, (kind, places) in enumerate(shapes)
    ]
    *others, ellipse = start(
        "index,shape-type,vertex-index,axis-0,axis-1,axis-2\n" + "".join(rows), frame=1
    ).values()
    assert others == [FRACTIONS, box, PLACES[:2]]
    assert_allclose(np.hypot(*((np.array(ellipse) - (60, 45)) / (20, 15)).T), 1, atol=1e-3)


def test_deeplabcuts_animals_and_numbered_parts_are_contours(start):
    row = [["img0.png", *flat(PLACES)]]
    animals = deeplabcut(row, parts=("nose", "tail") * 2, individuals=("m1", "m1", "m2", "m2"))
    assert start(animals) == {"m1": PLACES[:2], "m2": PLACES[2:]}
    walls = deeplabcut(row, parts=("Endo1", "epi_1", "Endo2", "epi_2"))
    assert start(walls) == {"endo": PLACES[::2], "epi": PLACES[1::2]}


def test_rodinias_input_is_not_taken_for_pairs_in_any_layout(start):
    words = (DATA / "heart.input.txt").read_text().split()
    flags = {"clip": SAMPLES / "heart.avi"}
    usual = start((DATA / "heart.input.txt").read_text(), "--frames=2", **flags)
    assert (len(usual["endo"]), len(usual["epi"]), usual["endo"][0]) == (20, 31, (422, 394))
    for count in 1, 2:
        text = "\n".join(" ".join(words[i : i + count]) for i in range(0, len(words), count))
        assert start(text, "--frames=2", **flags) == usual


PATH = [moved(PLACES, 3 * frame, frame) for frame in range(FRAMES)]
TRACKS = {
    "Manual Tracking": (
        " ,Track n°,Slice n°,X,Y,Distance,Velocity,Pixel Value\n"
        + "".join(lines(f"{{n}},{i + 1},{{n}},{{x}},{{y}},-1,-1,9", [at[i] for at in PATH]) for i in range(4))
    ).encode("cp1252"),
    "Results": " ,X,Y,Slice\n"
    + "".join(lines(f"{{n}},{{x}},{{y}},{t + 1}", at) for t, at in enumerate(PATH)),
    "trackpy": "y,x,mass,frame,particle\n"
    + "".join(lines(f"{{y}},{{x}},9,{t},{{i}}", at) for t, at in enumerate(PATH)),
    "regions with frames from 0": "frame,particle,x,y,area\n"
    + "".join(lines(f"{t},{{i}},{{x}},{{y}},12", at) for t, at in enumerate(PATH)),
    "TrackMate": trackmate(PATH),
    "our own": "frame,contour,point,x,y\n"
    + "".join(lines(f"{t},endo,{{i}},{{x}},{{y}}", at) for t, at in enumerate(PATH)),
    "ROI set": zipped(*(roi(POLYGON, moved(at, 0.5, 0.5), position=t + 1) for t, at in enumerate(PATH))),
    "multi-point ROI": roi(POINTS, np.concatenate(PATH), slices=[1 + i // 4 for i in range(4 * FRAMES)]),
    "napari's points": "index,axis-0,axis-1,axis-2\n"
    + "".join(lines(f"{{i}},{t},{{y}},{{x}}", at) for t, at in enumerate(PATH)),
    "napari's shapes": "index,shape-type,vertex-index,axis-0,axis-1,axis-2\n"
    + "".join(lines(f"{t},polygon,{{i}},{t},{{y}},{{x}}", at) for t, at in enumerate(PATH)),
    "DeepLabCut": deeplabcut(
        [[t, *flat(at, 0.9)] for t, at in enumerate(PATH)], coords=("x", "y", "likelihood")
    ),
}


@pytest.mark.parametrize("form", TRACKS)
def test_places_in_several_frames_are_tracks(review, start, form):
    rows = review(TRACKS[form])
    assert [contours_in(rows, frame) for frame in range(FRAMES)] == [{"endo": at} for at in PATH]
    assert start(TRACKS[form]) == {"endo": PLACES}


def test_deeplabcuts_unlikely_points_are_suspect_and_its_gaps_stay_gaps(review):
    rows = [[0, 40, 30, 0.9], [1, 41, 30, 0.2], [2, "", "", ""], [3, "NaN", "NaN", 0], [4, 44, 30, 1]]
    found = review(deeplabcut(rows, parts=["nose"], coords=("x", "y", "likelihood")))
    assert [(row["frame"], float(row["score"]), row["state"]) for row in found] == [
        ("0", 0.9, "ok"),
        ("1", 0.2, "suspect"),
        ("4", 1, "ok"),
    ]


@pytest.fixture
def export(clip, theirs, tmp_path):
    """Tracks of two contours in a crop, without frame 0."""

    def call(form):
        points = theirs(lines("endo,{x},{y},1", FRACTIONS, "contour,x,y,frame\n") + "valve,60,40,1\n")
        flags = ["--crop=10,4,110x90", "--from=1", "--format", form]
        run("track", clip, "--points", points, "-o", tmp_path / f"{form}.csv", *flags)
        return tmp_path / f"{form}.csv"

    return call


def test_napari_gets_frame_row_and_column_of_the_whole_picture(export):
    rows = rows_of(export("napari"))
    assert list(rows[0])[:4] == ["index", "axis-0", "axis-1", "axis-2"]
    assert_allclose(
        [[float(row[key]) for key in ("index", "axis-0", "axis-1", "axis-2", "track_id")] for row in rows],
        [
            [i, int(row["frame"]), float(row["y"]) + 4, float(row["x"]) + 10, i % 5]
            for i, row in enumerate(rows_of(export("csv")))
        ],
    )


def test_deeplabcut_gets_a_row_for_each_frame_of_the_whole_picture(export):
    scorers, parts, coords, untracked, *rows = csv.reader(export("deeplabcut").read_text().splitlines())
    assert scorers == ["scorer"] + ["KernelScope"] * 15
    assert parts == ["bodyparts", *np.repeat(["endo_0", "endo_1", "endo_2", "endo_3", "valve_0"], 3)]
    assert coords == ["coords"] + ["x", "y", "likelihood"] * 5
    assert untracked == ["0"] + [""] * 15
    assert [row[0] for row in rows] == list("12345")
    assert_allclose(
        np.array(rows, float)[:, 1:].reshape(-1, 3),
        [[float(row["x"]) + 10, float(row["y"]) + 4, float(row["score"])] for row in rows_of(export("csv"))],
    )


@pytest.mark.parametrize("form", ["napari", "deeplabcut"])
def test_exported_tracks_come_back_the_same(export, review, form):
    assert review(export(form).read_text(), crop=[10, 4, 110, 90]) == rows_of(export("csv"))


NAMES = ["Endo", "endo", "'=x", "=x", " lead", "lead", 'a,"b"', "wall_2"]
NAMES += [unicodedata.normalize(form, "é") for form in ("NFC", "NFD")]


@pytest.mark.parametrize("form", ["csv", "napari", "deeplabcut"])
def test_contours_with_like_names_stay_apart(run_workspace, review, form):
    contours = [{"name": name, "frame": 0, "points": [[40 + i, 40]]} for i, name in enumerate(NAMES)]
    expected = rows_of(run_workspace(contours=contours))
    assert len({(row["contour"], row["exact_name"]) for row in expected}) == len(NAMES)
    found = review(run_workspace("--format", form, contours=contours).read_text())
    assert [row["point"] for row in found] == ["0"] * len(expected)
    # DeepLabCut's table has no column for the exact names.
    assert form == "deeplabcut" or found == expected


def test_two_ways_to_type_a_name_make_one_contour(start):
    names = ["Endo", " endo", "\u00e9", "e\u0301"]
    text = "contour,x,y\n" + "".join(f"{name},{x},{y}\n" for name, (x, y) in zip(names, PLACES, strict=True))
    assert start(text) == {"endo": PLACES[:2], "\u00e9": PLACES[2:]}


def patched(content, offset, value):
    return content[:offset] + value + content[offset + len(value) :]


DAMAGED = {
    "pair with a typo": ("40,30\n80,3o\n84,60\n", "line 2"),
    "pair cut short": ("40 30\n80 32\n84 60\n44\n", "line 4"),
    "pair outside": ("40,30\n30,120\n", "line 2: the point (30, 120) is outside"),
    "table without rows": ("x,y\n", "no points"),
    "table with a word": ("id,x,y\n1,40,30\n2,80,high\n", "line 3: y must be a number"),
    "ROI cut in its header": (roi(POLYGON, PLACES)[:40], "cut short"),
    "ROI cut in its places": (roi(POLYGON, FRACTIONS)[:90], "cut short"),
    "ROI cut in its second header": (roi(POLYGON, PLACES)[:90], "cut short"),
    "ROI with too great a count": (patched(roi(POLYGON, PLACES), 16, b"\xff\xff"), "damaged"),
    "ROI with NaN": (patched(roi(POLYGON, FRACTIONS), 80, b"\x7f\xc0\0\0"), "damaged"),
    "composite ROI": (patched(roi(RECTANGLE, PLACES[::2]), 39, b"\x09"), "composite"),
    "ROI past the clip": (roi(POINTS, PLACES, position=FRAMES + 1), f"no frame {FRAMES}"),
    "ROI set cut short": (zipped(roi(POINTS, PLACES))[:60], "damaged"),
    "spreadsheet": (zipped(**{"xl/workbook.xml": "<workbook/>"}), "save the points as CSV"),
    "TrackMate in microns": (trackmate([PLACES], "micron"), "TrackMate gives these places in (micron)"),
    "napari before the clip": ("index,axis-0,axis-1,axis-2\n0,-3,30,40\n", "line 2: axis-0"),
    "napari cut short": ("index,axis-0,axis-1\n0,30,40\n1,32", "line 3: axis-1"),
    "DeepLabCut without rows": (deeplabcut([]), "no points"),
    "DeepLabCut without a frame": (deeplabcut([["first.png", *flat(PLACES)]]), "names no frame"),
    "DeepLabCut with a word": (deeplabcut([[0, "left", *flat(PLACES)[1:]]]), "line 4: 'left'"),
}


@pytest.mark.parametrize("form", DAMAGED)
def test_a_damaged_file_is_refused_with_the_reason(clip, theirs, tmp_path, form):
    content, reason = DAMAGED[form]
    line = refusal("track", clip, "--points", theirs(content), "-o", tmp_path / "t.csv", status=1)
    assert "theirs: " in line and reason in line
    assert not (tmp_path / "t.csv").exists()
