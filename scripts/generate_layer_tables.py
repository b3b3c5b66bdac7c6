#!/usr/bin/env python3
"""Write the Vulkan layer's tables: the type, size and members of each structure of features and properties.

usage: generate_layer_tables.py VULKAN_DOCS > integrations/vulkan-layer/structures.inc

Offsets are those of a 64-bit system. Only the members that irvet knows are listed, so run generate_vulkan_support.py
first.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

sys.dont_write_bytecode = True

from generate_vulkan_support import SOURCE, VERSION, Registry, for_vulkan  # noqa: E402

SIZES = {"char": 1, "uint8_t": 1, "uint16_t": 2, "uint64_t": 8, "int64_t": 8, "size_t": 8, "VkDeviceSize": 8,
         "VkDeviceAddress": 8, "VkFlags64": 8}
LISTERS = {"VkCooperativeMatrixPropertiesKHR", "VkCooperativeMatrixPropertiesNV", "VkCooperativeVectorPropertiesNV",
           "VkCooperativeMatrixFlexibleDimensionsPropertiesNV"}

Member = tuple[str, str, int, str]  # its structure, name, offset and C type


def round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


class Layouts:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        root = registry.root
        self.numbers = {e.attrib["name"]: e.get("value", "") for e in root.iterfind("enums/enum")}
        bitmasks = root.iterfind("types/type[@category='bitmask']")
        self.flags = {t.findtext("name"): t.findtext("type", "") for t in bitmasks}
        self.types = {e.attrib["name"]: 10**9 + 1000 * (int(e.get("extnumber", i.attrib["number"])) - 1) +
                      int(e.attrib["offset"])
                      for i in registry.interfaces for e in i.iterfind(".//enum[@extends='VkStructureType'][@offset]")}
        self.types |= {e.attrib["name"]: int(e.attrib["value"]) for e in root.iter("enum")
                       if e.get("name", "").startswith("VK_STRUCTURE_TYPE_") and "value" in e.attrib}

    def of_type(self, name: str) -> tuple[int, int, list[Member]]:
        """The size, the alignment and the members."""
        if name not in self.registry.types:
            size = SIZES.get(self.flags.get(name, name), 4)
            return size, size, []
        name = self.registry.canonical(name)
        offset, largest, members = 0, 1, []
        for element in for_vulkan(self.registry.types[name].iterfind("member")):
            member, kind = element.findtext("name", ""), element.findtext("type", "")
            declaration = "".join((child.text or "" if child.tag == "enum" else "") + (child.tail or "")
                                  for child in element)
            size, alignment, inner = (8, 8, []) if "*" in declaration else self.of_type(kind)
            length = re.search(r"\[(\w+)\]", declaration)
            offset, largest = round_up(offset, alignment), max(largest, alignment)
            for index in range(int(self.numbers.get(length[1], length[1])) if length else 1):
                if kind == "VkExtent2D":
                    members += [(name, f"{member}.{part}", offset + at, scalar) for _, part, at, scalar in inner]
                elif inner:
                    members += [(owner, part, offset + at, scalar) for owner, part, at, scalar in inner]
                elif member not in ("sType", "pNext"):
                    members.append((name, f"{member}[{index}]" if length else member, offset,
                                    "U64" if size == 8 else "I32" if kind == "int32_t" else "U32"))
                offset += size
        return round_up(offset, largest), largest, members

    def providers(self, structure: str) -> Iterator[tuple[int, str]]:
        """The core version or the extension of each interface that has the structure."""
        for interface in self.registry.interfaces:
            names = (e.attrib["name"] for e in interface.iterfind("require/type"))
            if any(name in self.registry.types and self.registry.canonical(name) == structure for name in names):
                version = VERSION.fullmatch(interface.attrib["name"])
                yield (int(version[1]), "") if version else (0, interface.attrib["name"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    layouts = Layouts(Registry(Path(sys.argv[1])))
    known = set(re.findall(r'^  "(.*)"', (SOURCE / "vulkan/device/registry_tables.cpp").read_text(), re.MULTILINE))
    known.discard("apiVersion")
    members: list[str] = []

    def rows(name: str, element: Element, *, each_provider: bool) -> list[str]:
        size, _, all_members = layouts.of_type(name)
        own = [each for each in all_members if name in LISTERS or (each[0] in known and each[1] in known)]
        if not own:
            return []
        head = f"{layouts.types[element[0].attrib['values']]}, {size}, {len(members)}, {len(own)}"
        members.extend(f'{{"{owner}", "{member}", {offset}, Scalar::{scalar}}}'
                       for owner, member, offset, scalar in own)
        lister = f"vkGetPhysicalDevice{name[2:]}" if name in LISTERS else ""
        providers = sorted(set(layouts.providers(name))) if each_provider else [(0, "")]
        return [f'{{{head}, {version}, "{extension}", "{lister}"}}' for version, extension in providers]

    def extending(parent: str, *, each_provider: bool) -> list[str]:
        return [row for name, element in types.items() if parent in element.get("structextends", "").split(",")
                for row in rows(name, element, each_provider=each_provider)]

    types = layouts.registry.types
    print("// Generated by scripts/generate_layer_tables.py from Khronos's Vulkan-Docs. Do not edit.")
    for core in "PhysicalDeviceFeatures2", "PhysicalDeviceProperties2":
        print(f"constexpr Structure k{core}{rows('Vk' + core, types['Vk' + core], each_provider=False)[0]};")
    tables = {
        "Structure kFeatureStructures": ["kPhysicalDeviceFeatures2",
                                         *extending("VkPhysicalDeviceFeatures2", each_provider=False)],
        "Structure kPropertyStructures": extending("VkPhysicalDeviceProperties2", each_provider=True),
        "Structure kCombinationStructures": [row for name in sorted(LISTERS)
                                             for row in rows(name, types[name], each_provider=True)],
        "Member kMembers": members,
    }
    for declaration, table in tables.items():
        print(f"constexpr {declaration}[] = {{", *(f"  {row}," for row in table), "};", sep="\n")


if __name__ == "__main__":
    main()
