#include "core/import/bundle/store.h"

#include "core/base/text.h"
#include "core/import/bundle/keyed_archive.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <array>

namespace corelane::bundle {
namespace {

constexpr std::uint64_t kMaxRows = std::uint64_t{1} << 28U;
/// Smaller batches lose more in handing over between threads than they gain from the cache.
constexpr std::size_t kBatchBytes = std::size_t{1} << 20U;

/// The bit fields that a row starts with. A width of 0 means that it has no such field.
struct Topology {
    std::string_view name;
    std::array<std::size_t, 4> bits;
};

constexpr std::array<std::string_view, 4> kTopologyFields{"XRTraceRelativeTimestampFieldID",
                                                          "XRDurationFieldID", "XRCategory1FieldID",
                                                          "XRCategory2FieldID"};

constexpr std::array kTopologies{Topology{"XRT50_C22_TypeID", {50, 0, 22, 0}},
                                 Topology{"XRTD50_CC22_R_TypeID", {50, 50, 22, 22}},
                                 Topology{"XRT64_CC32_R_TypeID", {64, 0, 32, 32}},
                                 Topology{"XRTD64_CC32_R_TypeID", {64, 64, 32, 32}}};

using Widths = std::map<std::string, std::size_t>;

/// Xcode 8 writes no descriptor, so widths go by type.
std::size_t usualWidth(std::string_view type) {
    const bool wide = type == "TimeSampleWeight" || type == "KDebugArgument" ||
                      type == "PrototypeValue" || type == "Duration";
    return wide ? 64 : 32;
}

/// It must not be taken for the tag of a known type.
std::string unknownTypeName(std::string_view type) {
    return (cellTypeOfTag(type).isKnown() ? "XR" : "") + printable(type);
}

Widths readDescriptor(const std::string& bytes, Store& store) {
    const Archived descriptor = Archived::topOf(bytes)["root"]["$0"];
    if (!descriptor["_fields"]) {
        throw DamagedData("its descriptor has an unknown layout");
    }
    store.rowCount = descriptor["_props"]["next_event_id"].integer().value_or(0);
    Widths widths;
    for (const Archived& field : descriptor["_fields"].items()) {
        // Type 1 is 32 bits wide and type 2 is 64. The topology has a higher number.
        const std::uint64_t type = field["$0"]["_type"].integer().value_or(0);
        widths[field["$0"]["_name"].text()] = type == 1 || type == 2 ? 32 * type : 0;
    }
    return widths;
}

void layOutColumns(pugi::xml_node schema, const Widths& widths, Store& store) {
    const std::string_view topologyName = schema.attribute("topology").value();
    const auto* const topology = std::ranges::find(kTopologies, topologyName, &Topology::name);
    if (topology == kTopologies.end()) {
        throw DamagedData("its rows have an unknown layout, " + quoteExcerpt(topologyName));
    }
    std::map<std::string_view, Store::Field> head;
    std::size_t offset = 0;
    for (std::size_t i = 0; i < kTopologyFields.size(); ++i) {
        head[kTopologyFields[i]] = {offset, topology->bits[i]};
        offset += topology->bits[i];
    }
    for (const pugi::xml_node column : schema.children("column")) {
        const std::string mnemonic = column.attribute("mnemonic").value();
        const std::string_view type = shortTypeName(column.attribute("engineeringType").value());
        const std::string_view topologyField = column.attribute("topologyField").value();
        const auto width = widths.find(mnemonic);
        Store::Field field =
            topologyField.empty()
                ? Store::Field{offset, width == widths.end() ? usualWidth(type) : width->second}
                : head[topologyField];
        if (field.bits == 0 || store.fields.size() == kMaxTableColumns) {
            throw DamagedData("its column " + quoteExcerpt(mnemonic) + " has an unknown layout");
        }
        offset += topologyField.empty() ? field.bits : 0;
        const CellType& known = cellTypeInBundle(type);
        field.encoding = known.encoding;
        store.schema.columns.push_back({printable(mnemonic), known.isKnown()
                                                                 ? std::string(known.tag)
                                                                 : unknownTypeName(type)});
        store.fields.push_back(field);
    }
    if (store.fields.empty()) {
        throw DamagedData("its schema has no columns");
    }
    store.rowSize = offset / 8;
}

} // namespace

std::string_view shortTypeName(std::string_view type) {
    constexpr std::string_view kPrefix = "XR";
    constexpr std::string_view kSuffix = "TypeID";
    type.remove_prefix(type.starts_with(kPrefix) ? kPrefix.size() : 0);
    type.remove_suffix(type.ends_with(kSuffix) ? kSuffix.size() : 0);
    return type;
}

std::vector<std::string> descriptionMembers(const std::string& folder) {
    return {folder + "/schema.xml", folder + "/bulkstore_descriptor"};
}

Store describeStore(const Members& members, const std::string& folder) {
    Store store;
    store.folder = folder;
    const std::vector<std::string> names = descriptionMembers(folder);
    try {
        const std::string xml = members.read(names[0]);
        pugi::xml_document document;
        if (!document.load_buffer(xml.data(), xml.size()) ||
            !document.child("schema").attribute("name")) {
            throw DamagedData("schema.xml: it is malformed");
        }
        store.schema.name = printable(document.child("schema").attribute("name").value());
        const Widths widths =
            members.has(names[1]) ? readDescriptor(members.read(names[1]), store) : Widths();
        layOutColumns(document.child("schema"), widths, store);
    } catch (const DamagedData& error) {
        store.problem = error.what();
    }
    return store;
}

StoreReader::StoreReader(const Members& members, const Store& store)
    : store_(store), source_(members.open(store.rowsMember())) {
    constexpr std::uint32_t kMagic = 0x12340A0A;
    constexpr std::size_t kHeaderSize = 20;
    constexpr std::size_t kLatestFirstRow = std::size_t{1} << 20U;

    std::string header(kHeaderSize, '\0');
    readExactly(header);
    const std::size_t firstRow = Bytes(header).u32(12);
    if (Bytes(header).u32(0) != kMagic || firstRow < kHeaderSize || firstRow > kLatestFirstRow) {
        throw DamagedData("bulkstore: its header is of an unknown kind");
    }
    const std::size_t rowSize = Bytes(header).u32(16);
    header.resize(firstRow - kHeaderSize);
    readExactly(header);

    rowCount_ = store.rowCount.value_or(0);
    if (!store.rowCount) {
        countRowsByPadding(rowSize);
    }
    if (rowCount_ == 0) {
        return;
    }
    if (!store.problem.empty() || rowSize != store.rowSize) {
        throw DamagedData(store.problem.empty()
                              ? "its rows do not have the size that its schema gives"
                              : store.problem);
    }
    if (rowCount_ > kMaxRows) {
        throw DamagedData("it claims more than " + countOf(kMaxRows, "row"));
    }
}

/// Zeros fill the last block, so the rows end with the last byte that is not zero.
void StoreReader::countRowsByPadding(std::size_t rowSize) {
    constexpr std::uint64_t kLargestStore = std::uint64_t{1} << 30U;
    unpadded_ = readAll(*source_, kLargestStore);
    const std::size_t used = unpadded_.find_last_not_of('\0') + 1;
    rowCount_ = rowSize == 0 ? used : (used + rowSize - 1) / rowSize;
    source_ = openMemory(unpadded_);
}

bool StoreReader::next(RowBatch& batch) {
    if (rowsRead_ == rowCount_) {
        verifyRest();
        return false;
    }
    // Columns may share their bits, and each still becomes a cell of its own.
    const std::size_t rowCost = std::max(store_.rowSize, store_.fields.size());
    batch.rows = std::min<std::uint64_t>(rowCount_ - rowsRead_, kBatchBytes / rowCost);
    // A field is read as a whole word, which may reach past the last row.
    batch.bytes.resize(batch.rows * store_.rowSize + sizeof(std::uint64_t));
    readExactly(std::span(batch.bytes).first(batch.rows * store_.rowSize));
    rowsRead_ += batch.rows;
    return true;
}

void StoreReader::readExactly(std::span<char> buffer) {
    if (source_->fill(buffer) < buffer.size()) {
        const std::string damage = source_->damage();
        throw DamagedData("bulkstore: " +
                          (damage.empty() ? "it ends before its last row" : damage));
    }
}

/// Damaged deflate data often inflates to plausible rows. Only the checksum at the end tells.
void StoreReader::verifyRest() {
    constexpr std::size_t kMaxPaddingReads = 4096;
    std::vector<char> padding(std::size_t{64} * 1024);
    for (std::size_t i = 0; i < kMaxPaddingReads && source_->read(padding) > 0; ++i) {
    }
    if (const std::string damage = source_->damage(); !damage.empty()) {
        throw DamagedData("bulkstore: " + damage);
    }
}

} // namespace corelane::bundle
