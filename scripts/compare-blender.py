"""Renders an export with Cycles, and compares it with the game's picture. See compare-blender.

    blender -b --python compare-blender.py -- EXPORT SHOT.png OUT.png X,Y,Z PITCH,YAW,ROLL SAMPLES [plain]
"""

import math
import os
import sys

import bpy
import mathutils
import numpy

sys.dont_write_bytecode = True
sys.path.append(os.path.dirname(__file__))
import q2vk_import  # noqa: E402

INCH = 0.0254
BLOCK = 8  # pixels a side: both pictures are averaged over these, which takes out the noise
RATIOS, LEAST_CORRELATION = (0.6, 1.6), 0.6


def load(export, plain):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if plain:
        numpy.bool = bool
        bpy.ops.import_scene.gltf(filepath=export)
    else:
        q2vk_import.import_level(export)
    return bpy.context.scene


def add_camera(scene, position, angles):
    pitch, yaw, _ = map(math.radians, angles)
    scene.camera = bpy.data.objects.new("eye", bpy.data.cameras.new("eye"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location = mathutils.Vector(position) * INCH
    scene.camera.rotation_euler = (math.pi / 2 - pitch, 0, yaw - math.pi / 2)
    scene.camera.data.angle, scene.camera.data.clip_end = math.pi / 2, 1e5


def pixels(path):
    image = bpy.data.images.load(path)
    return numpy.array(image.pixels).reshape(image.size[1], image.size[0], 4)[..., :3]


def render(scene, out, shape, samples):
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.use_adaptive_sampling = samples, False, False
    scene.render.resolution_y, scene.render.resolution_x = shape[:2]
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = out
    bpy.ops.render.render(write_still=True)
    scene.render.image_settings.file_format = "OPEN_EXR"
    bpy.data.images["Render Result"].save_render(out + ".exr")
    linear = pixels(out + ".exr")
    os.remove(out + ".exr")
    return linear


def brightness(linear):
    """Returns the mean sRGB value of each block."""
    height, width = linear.shape[0] // BLOCK, linear.shape[1] // BLOCK
    blocks = linear[: height * BLOCK, : width * BLOCK].reshape(height, BLOCK, width, BLOCK, 3).mean((1, 3)).clip(0, 1)
    return numpy.where(blocks <= 0.0031308, blocks * 12.92, 1.055 * blocks ** (1 / 2.4) - 0.055).mean(2).ravel()


def main(export, shot, out, position, angles, samples, how="script"):
    scene = load(export, how == "plain")
    add_camera(scene, *([float(word) for word in text.split(",")] for text in (position, angles)))
    game = pixels(shot)
    ours = brightness(render(scene, out, game.shape, int(samples)))
    theirs = brightness(numpy.where(game <= 0.04045, game / 12.92, ((game + 0.055) / 1.055) ** 2.4))
    ratio, correlation = ours.mean() / theirs.mean(), numpy.corrcoef(ours, theirs)[0, 1]
    print(f"RESULT {how}: brightness {ratio:.2f} times the game's, correlation {correlation:.2f}")
    sys.exit(0 if RATIOS[0] <= ratio <= RATIOS[1] and correlation >= LEAST_CORRELATION else 1)


main(*sys.argv[sys.argv.index("--") + 1 :])
