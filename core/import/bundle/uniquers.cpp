#include "core/import/bundle/uniquers.h"

#include "core/import/bundle/keyed_archive.h"
#include "core/import/bundle/store.h"

#include <pugixml.hpp>

namespace corelane::bundle {
namespace {

constexpr std::size_t kUniquerHeaderSize = 32;
constexpr std::size_t kBlockSizeOffset = 28;
constexpr std::size_t kFirstEntryOffset = 40;
constexpr std::size_t kEntrySize = 8;
/// Real arrays are stacks and narratives, of a few hundred items at most.
constexpr std::size_t kLongestArray = 65'535;

/// Unlike a bundle's other property lists, this one is XML. Its strings keep their spaces.
std::vector<std::string> parseStrings(const std::string& xml) {
    pugi::xml_document document;
    const bool parsed = document.load_buffer(xml.data(), xml.size(),
                                             pugi::parse_default | pugi::parse_ws_pcdata_single);
    const pugi::xml_node list = document.child("plist").child("array");
    if (!parsed || !list) {
        throw DamagedData("strings: it is not an XML property list");
    }
    std::vector<std::string> strings;
    for (const pugi::xml_node item : list.children()) {
        strings.emplace_back(item.child_value());
    }
    return strings;
}

} // namespace

ArrayTable::ArrayTable(const Members& members, const std::string& folder)
    : index_(members.read(folder + "/integeruniquer.index")),
      data_(members.read(folder + "/integeruniquer.data")) {
    constexpr std::uint32_t kMagic = 0x01234567;
    if (index_.size() < kUniquerHeaderSize || Bytes(index_).u32(0) != kMagic) {
        throw DamagedData("integeruniquer.index: its header is of an unknown kind");
    }
}

std::vector<std::uint64_t> ArrayTable::operator[](std::uint64_t reference) const {
    const Bytes index(index_);
    const Bytes entry =
        index.slice(kFirstEntryOffset + index.array(0, reference, kEntrySize).size(), kEntrySize);
    const std::uint64_t position =
        std::uint64_t{entry.u32(4)} * index.u32(kBlockSizeOffset) + entry.u32(0);
    const std::size_t count = Bytes(data_).u32(position);
    if (position < kUniquerHeaderSize || count > kLongestArray) {
        throw DamagedData("an array is damaged");
    }
    const Bytes items =
        Bytes(data_).array(position + sizeof(std::uint32_t), count, sizeof(std::uint64_t));
    std::vector<std::uint64_t> array(count);
    for (std::size_t i = 0; i < count; ++i) {
        array[i] = items.u64(i * sizeof(std::uint64_t));
    }
    return array;
}

std::vector<std::string> Uniquers::membersIn(const std::string& runFolder) {
    std::vector<std::string> names;
    for (const char* name :
         {"strings", "EngineeringTypes.etypes", "arrayUniquer/integeruniquer.index",
          "arrayUniquer/integeruniquer.data", "typedArrayUniquer/integeruniquer.index",
          "typedArrayUniquer/integeruniquer.data"}) {
        names.push_back(runFolder + "/uniquing/" + name);
    }
    return names;
}

Uniquers::Uniquers(const Members& members, const std::string& runFolder) {
    const std::string folder = runFolder + "/uniquing/";
    try {
        strings_ = parseStrings(members.read(folder + "strings"));
        arrays = ArrayTable(members, folder + "arrayUniquer");
    } catch (const DamagedData& error) {
        essentialProblem = error.what();
    }
    try {
        const std::string types = members.read(folder + "EngineeringTypes.etypes");
        for (const Archived& type : Archived::topOf(types)["root"].items()) {
            typeNames.emplace_back(shortTypeName(type.text()));
        }
        typedArrays = ArrayTable(members, folder + "typedArrayUniquer");
    } catch (const DamagedData& error) {
        narrativeProblem = error.what();
    }
}

std::string_view Uniquers::string(std::uint64_t reference) const {
    if (reference >= strings_.size()) {
        throw DamagedData("a string is missing");
    }
    return strings_[reference];
}

} // namespace corelane::bundle
