"""Imports a level that q2vk exported into Blender, and sets up what glTF cannot say.

    blender --python q2vk_import.py -- level.glb

Run from Blender's text editor, it asks for the file. It works for every --lighting:

  relight   The sky becomes the world, lamps get their size, and glowing faces look as in the game.
  uv2       Lightmaps are connected, and the level shines by them alone.
  all       Colours are shown as they are, collision shapes are hidden, and doors move.
"""

import json
import os
import struct
import sys
import urllib.parse

import bpy
import numpy
from bpy_extras.io_utils import ImportHelper

NO_SKY = (0.013, 0.016, 0.027, 1)  # what q2vk shows for a sky that is missing


class Export:
    """The parts of a .glb or .gltf file that Blender's importer passes over."""

    def __init__(self, path):
        self.path = path
        with open(path, "rb") as file:
            if file.read(4) == b"glTF":
                (length,) = struct.unpack("<8xI4x", file.read(16))
                self.document = json.loads(file.read(length))
                self.buffer_start = file.tell() + 8
            else:
                file.seek(0)
                self.document = json.load(file)
        self.extras = self.document["scenes"][0].get("extras", {})

    def picture(self, texture):
        source = self.document["images"][self.document["textures"][int(texture)]["source"]]
        if "uri" in source:
            return bpy.data.images.load(os.path.join(os.path.dirname(self.path), urllib.parse.unquote(source["uri"])))
        view = self.document["bufferViews"][source["bufferView"]]
        with open(self.path, "rb") as file:
            file.seek(self.buffer_start + view.get("byteOffset", 0))
            data = file.read(view["byteLength"])
        image = bpy.data.images.new(source["name"], 1, 1)
        image.pack(data=data, data_len=len(data))
        image.source = "FILE"
        return image


class Nodes:
    """Builds in a node tree. An input is a socket to link, or a value to set."""

    def __init__(self, tree):
        self.tree = tree

    def feed(self, socket, value):
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
            return
        for link in socket.links:
            self.tree.links.remove(link)
        socket.default_value = value

    def add(self, kind, *inputs, **settings):
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, inputs):
            self.feed(socket, value)
        return node.outputs

    def find(self, kind, label=None):
        return next((n for n in self.tree.nodes if n.type == kind and label in (None, n.label)), None)

    def is_camera_ray(self):
        return self.add("LightPath")["Is Camera Ray"]


def source_of(socket):
    return socket.links[0].from_socket if socket.links else socket.default_value


def set_world(scene, export):
    """The camera sees the sky's picture. The level is lit by an even dome, as it was fitted."""
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    nodes = Nodes(scene.world.node_tree)
    seen = NO_SKY
    if "environment_texture" in export.extras:
        seen = nodes.add("TexEnvironment", image=export.picture(export.extras["environment_texture"]))["Color"]
    light = [float(word) for word in export.extras.get("sky_light", "0 0 0").split()]
    height = nodes.add("SeparateXYZ", nodes.add("TexCoord")["Generated"])["Z"]
    dome = nodes.add("MixRGB", nodes.add("Math", height, 0, operation="GREATER_THAN")[0], (0, 0, 0, 1), (*light, 1))[0]
    nodes.feed(nodes.find("BACKGROUND").inputs["Color"], nodes.add("MixRGB", nodes.is_camera_ray(), dome, seen)[0])


def set_view(scene):
    scene.view_settings.view_transform = "Standard"
    scene.view_settings.look = "None"
    scene.view_settings.exposure = 0


def set_cycles(scene):
    scene.render.engine = "CYCLES"
    scene.cycles.transparent_max_bounces = 32  # decals, grates and foliage pile up
    scene.cycles.sample_clamp_indirect = 0  # among hundreds of lamps, clamping loses the bounce
    scene.cycles.caustics_reflective = False


def set_object(thing, is_relit):
    if is_relit and thing.get("role") == "sky":
        bpy.data.objects.remove(thing)  # the world takes over from the sky's box and lamps
        return
    if thing.type == "LIGHT" and "radius" in thing:
        thing.data.shadow_soft_size = float(thing["radius"])
    elif thing.type == "LIGHT" and "angle" in thing:
        thing.data.angle = float(thing["angle"])
    elif thing.type == "MESH" and "contents" in thing:
        thing.hide_render = True
        thing.display_type = "WIRE"
    start_animation(thing)
    if thing.type == "MESH" and thing.data.shape_keys:
        start_animation(thing.data.shape_keys)


def start_animation(owner):
    """The importer starts only the file's first animation. This loops one for each thing."""
    data = owner.animation_data
    if not data or not data.nla_tracks:
        return
    resting = [track for track in data.nla_tracks if "stand" in track.name or "idle" in track.name]
    data.action = (resting or data.nla_tracks)[-1].strips[0].action
    for curve in data.action.fcurves:
        if not curve.modifiers:
            curve.modifiers.new("CYCLES")


def set_material(material):
    nodes = Nodes(material.node_tree)
    surface = nodes.find("BSDF_PRINCIPLED")
    if surface is None:
        return
    strength = surface.inputs["Emission Strength"]
    if "seen_strength" in material:
        # A lamp that lights a room would burn out to white.
        lighting = strength.default_value
        change = float(material["seen_strength"]) * max(lighting, 1) / float(material["light_strength"]) - lighting
        nodes.feed(strength, nodes.add("Math", nodes.is_camera_ray(), change, lighting, operation="MULTIPLY_ADD")[0])
    elif "lightmap_intensity" in material or "baked_intensity" in material:
        show_baked_light(nodes, surface, material)


def show_baked_light(nodes, surface, material):
    """The light is in the material already, so lamps must add none."""
    color = source_of(surface.inputs["Base Color"])
    lightmap = nodes.find("TEX_IMAGE", "OCCLUSION")
    if lightmap:
        lightmap.image.colorspace_settings.name = "sRGB"
        color = nodes.add("MixRGB", 1, color, lightmap.outputs["Color"], blend_type="MULTIPLY")[0]
    nodes.feed(surface.inputs.get("Emission Color") or surface.inputs["Emission"], color)
    nodes.feed(surface.inputs["Emission Strength"], float(material.get("lightmap_intensity") or material["baked_intensity"]))
    nodes.feed(surface.inputs["Base Color"], (0, 0, 0, 1))
    nodes.feed(surface.inputs.get("Specular IOR Level") or surface.inputs["Specular"], 0)


def import_level(path):
    """Adds an export to the current scene, and returns its objects."""
    if "bool" not in vars(numpy):
        numpy.bool = bool  # Blender 3.4's importer needs it, and Debian's NumPy lacks it
    export, scene = Export(path), bpy.context.scene
    is_relit = export.extras.get("lighting") == "relight"
    old_objects, old_materials = set(bpy.data.objects), set(bpy.data.materials)
    bpy.ops.import_scene.gltf(filepath=path)
    for thing in set(bpy.data.objects) - old_objects:
        set_object(thing, is_relit)
    for material in set(bpy.data.materials) - old_materials:
        set_material(material)
    set_view(scene)
    set_world(scene, export)
    if is_relit:
        set_cycles(scene)
    objects = sorted(set(bpy.data.objects) - old_objects, key=lambda thing: thing.name)
    cameras = [thing for thing in objects if thing.type == "CAMERA"]
    if cameras:
        scene.camera = min(cameras, key=lambda camera: not camera.name.startswith("info_player_start"))
    return objects


class ImportLevel(bpy.types.Operator, ImportHelper):
    """Import a level that q2vk exported"""

    bl_idname = "import_scene.q2vk"
    bl_label = "Import q2vk level"
    filter_glob: bpy.props.StringProperty(default="*.glb;*.gltf", options={"HIDDEN"})

    def execute(self, context):
        import_level(self.filepath)
        return {"FINISHED"}


def main():
    if "--" not in sys.argv[:-1]:
        bpy.utils.register_class(ImportLevel)
        bpy.ops.import_scene.q2vk("INVOKE_DEFAULT")
        return
    if not bpy.data.filepath:  # the startup file's cube and lamp would be in the level
        for thing in list(bpy.data.objects):
            bpy.data.objects.remove(thing)
    import_level(os.path.abspath(sys.argv[sys.argv.index("--") + 1]))


if __name__ == "__main__":
    main()
