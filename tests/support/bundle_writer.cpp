#include "tests/support/bundle_writer.h"

#include "core/base/text.h"
#include "core/io/decompress.h"
#include "core/io/file_tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <zlib.h>

namespace corelane::test {
namespace {

constexpr std::size_t kFirstRowOffset = 4096;
constexpr std::size_t kBlockSize = std::size_t{1} << 20U;

template <class T>
std::uint64_t indexIn(std::vector<T>& items, const T& item) {
    const auto index = static_cast<std::uint64_t>(std::ranges::find(items, item) - items.begin());
    if (index == items.size()) {
        items.push_back(item);
    }
    return index;
}

bool isWide(std::string_view type) {
    return contains(" Duration TimeSampleWeight CycleWeight DurationOnCPU SystemCallReturnCode "
                    "SystemLoad ThreadName PrototypeValue "
                    "OSSignpostIdentifier ",
                    " " + std::string(type) + " ");
}

class BitWriter {
public:
    std::string bytes;

    void put(std::uint64_t value, std::size_t bits) {
        for (std::size_t i = 0; i < bits; ++i, ++count_) {
            bytes.resize(count_ / 8 + 1);
            bytes.back() = static_cast<char>(static_cast<unsigned>(bytes.back()) |
                                             (value >> i & 1U) << (count_ % 8));
        }
    }

private:
    std::size_t count_ = 0;
};

struct StoreLayout {
    std::string xml;
    std::vector<Plist> fields;
    /// By column. The unclaimed second category follows the last column of the topology.
    std::vector<std::size_t> bits;
    std::size_t topologyColumns = 0;
    std::size_t unclaimedBits = 0;

    StoreLayout(const std::string& schema, const std::string& columns, bool packed) {
        const std::vector<std::string_view> words = splitWords(columns);
        const bool hasDuration = words.at(1).starts_with("duration:");
        std::vector<std::string> roles{"XRTraceRelativeTimestampFieldID", "XRDurationFieldID",
                                       "XRCategory1FieldID"};
        if (!hasDuration) {
            roles.erase(roles.begin() + 1);
        }
        const std::size_t category = packed ? 22 : 32;
        const std::array topologies{"XRT64_CC32_R_TypeID", "XRTD64_CC32_R_TypeID",
                                    "XRT50_C22_TypeID", "XRTD50_CC22_R_TypeID"};
        topologyColumns = roles.size();
        unclaimedBits = packed && !hasDuration ? 0 : category;
        bits.assign(roles.size() - 1, packed ? 50 : 64);
        bits.push_back(category);

        xml = fmt::format(R"(<schema name="{}" topology="{}">)", schema,
                          topologies[(packed ? 2 : 0) + (hasDuration ? 1 : 0)]);
        addField("__topology__", 7);
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::string mnemonic(words[i].substr(0, words[i].find(':')));
            const std::string_view type = words[i].substr(mnemonic.size() + 1);
            xml +=
                fmt::format(R"(<column mnemonic="{}" engineeringType="XR{}TypeID"{}/>)", mnemonic,
                            type, i < roles.size() ? " topologyField=\"" + roles[i] + "\"" : "");
            if (i >= roles.size()) {
                bits.push_back(isWide(type) ? 64 : 32);
                addField(mnemonic, isWide(type) ? 2 : 1);
            }
        }
        xml += "</schema>";
    }

    void addField(const std::string& name, int type) {
        fields.push_back(
            Plist::unnamed("Field", {Plist::dictionary({"_name", name, "_type", type})}));
    }

    std::string encode(const std::vector<std::uint64_t>& row) const {
        BitWriter writer;
        for (std::size_t i = 0; i < bits.size(); ++i) {
            writer.put(i < row.size() ? row[i] : 0, bits[i]);
            writer.put(0x155, i + 1 == topologyColumns ? unclaimedBits
                                                       : 0); // Real files have rubbish here.
        }
        return writer.bytes;
    }
};

void writeArrays(Files& files, const std::string& folder,
                 const std::vector<std::vector<std::uint64_t>>& arrays) {
    const std::string header =
        littleEndian(0x01234567, 4) + std::string(24, '\0') + littleEndian(kBlockSize, 4);
    std::string index = header + std::string(8, '\0');
    std::string data = header;
    for (const std::vector<std::uint64_t>& items : arrays) {
        index += littleEndian(data.size(), 4) + littleEndian(0, 4);
        data += littleEndian(items.size(), 4);
        for (const std::uint64_t item : items) {
            data += littleEndian(item, 8);
        }
    }
    files[folder + "/integeruniquer.index"] = index;
    files[folder + "/integeruniquer.data"] = data;
}

} // namespace

std::string littleEndian(std::uint64_t value, std::size_t width) {
    BitWriter writer;
    writer.put(value, 8 * width);
    return writer.bytes;
}

std::uint64_t RunWriter::string(const std::string& text) {
    return indexIn(strings_, text);
}

std::uint64_t RunWriter::array(const std::vector<std::uint64_t>& items) {
    return indexIn(arrays_, items);
}

std::uint64_t RunWriter::backtrace(const std::vector<std::uint64_t>& leafFirst) {
    const std::uint64_t owner = process() << 32U;
    return array({owner | array({leafFirst.front()}),
                  owner | array({leafFirst.begin() + 1, leafFirst.end()})});
}

std::uint64_t
RunWriter::narrative(const std::vector<std::pair<std::string, std::uint64_t>>& typesAndValues) {
    std::vector<std::uint64_t> pairs;
    for (const auto& [type, value] : typesAndValues) {
        pairs.insert(pairs.end(), {indexIn(types_, "XR" + type + "TypeID"), value});
    }
    return indexIn(typedArrays_, pairs);
}

void RunWriter::addStore(const std::string& schema, const std::string& columns,
                         const std::vector<std::vector<std::uint64_t>>& rows) {
    const StoreLayout layout(schema, columns, era_ != BundleEra::Xcode16);
    const std::string folder = fmt::format("stores/indexed-store-{}/", specs_.size() / 2);
    specs_.insert(specs_.end(), {specs_.size(),
                                 Plist::object("XRAnalysisCoreTableSpec", {"schemaName", schema})});

    std::string bulk = littleEndian(0x12340A0A, 4) + littleEndian(3, 4) + littleEndian(40, 4) +
                       littleEndian(kFirstRowOffset, 4) + littleEndian(layout.encode({}).size(), 4);
    bulk.resize(kFirstRowOffset);
    for (const std::vector<std::uint64_t>& row : rows) {
        bulk += layout.encode(row);
    }
    files_[folder + "bulkstore"] = bulk + std::string(300, '\0');
    files_[folder + "schema.xml"] = layout.xml;
    if (era_ != BundleEra::Xcode8) {
        const Plist descriptor =
            Plist::dictionary({"_props", Plist::dictionary({"next_event_id", rows.size()}),
                               "_fields", Plist::array(layout.fields)});
        files_[folder + "bulkstore_descriptor"] =
            keyedArchive({"root", Plist::unnamed("Descriptor", {descriptor})});
    }
}

void RunWriter::writeTo(Files& files, int run) const {
    Files own = files_;
    own["uniquing/strings"] = "<plist><array><string>" + join(strings_, "</string>\n<string>") +
                              "</string></array></plist>";
    own["uniquing/EngineeringTypes.etypes"] =
        keyedArchive({"root", Plist::array({types_.begin(), types_.end()})});
    writeArrays(own, "uniquing/arrayUniquer", arrays_);
    writeArrays(own, "uniquing/typedArrayUniquer", typedArrays_);
    std::vector<Plist> specs{specs_.size() / 2};
    specs.insert(specs.end(), specs_.begin(), specs_.end());
    own["core-config/exposedTableInfo.plist"] = keyedArchive(
        {"root",
         Plist::dictionary({"readOnlySpecsByID", Plist::unnamed("XRIntKeyedDictionary", specs),
                            "bindingParameters", Plist::dictionary({"logical-cpu-count", 4})})});
    for (const auto& [name, bytes] : own) {
        files[fmt::format("corespace/run{}/core/{}", run, name)] =
            era_ == BundleEra::Xcode8 ? bytes : zlibCompressed(bytes);
    }
}

Files usualBundle(BundleEra era) {
    constexpr std::uint64_t kMs = 1'000'000;
    RunWriter run(era);
    // Newer versions store the leaf plus 1 and plain return addresses; older ones step back
    // already.
    const std::uint64_t bias = era == BundleEra::Xcode16 ? 1 : 0;
    const std::uint64_t caller = kMainAddress + 0xFF + bias;
    const std::uint64_t mainThread = run.threadOf(1);
    const std::uint64_t running = run.string("Running");
    run.addStore(
        "time-profile",
        "time:SampleTimestamp thread:Thread core:CPUCore thread-state:ThreadState "
        "weight:TimeSampleWeight stack:Backtrace",
        {{1 * kMs, mainThread, 0, running, kMs, run.backtrace({kWorkAddress + bias, caller})},
         {2 * kMs, mainThread, 2, running, kMs, run.backtrace({kWorkAddress + bias, caller})},
         {3 * kMs, mainThread, 3, running, kMs, kNoValue}});
    const std::uint64_t raw = run.array(
        {run.array({kMainAddress + 0x100, 0}), kWorkAddress, run.process(), kWorkAddress + 8});
    run.addStore("time-sample",
                 "time:SampleTimestamp thread:Thread core-index:CPUCore "
                 "cp-user-callstack:CoreProfileCallstack",
                 {{1 * kMs, mainThread, 0, raw}});
    if (era == BundleEra::Xcode16) {
        const std::uint64_t note =
            run.narrative({{"NarrativeText", run.string("balanced off ")}, {"CPUCore", 2}});
        run.addStore(
            "thread-state",
            "start:StartTime duration:Duration thread:Thread state:ThreadState core:CPUCore "
            "priority:SchedulingPriority note:NarrativeEntry",
            {{2 * kMs, kMs, mainThread, run.string("Preempted"), kNoValue, 4, note},
             {0, 2 * kMs, mainThread, running, 2, 31, kNoValue}});
    }
    Files files;
    run.writeTo(files, 1);
    writeForm(files, era, {1});
    return files;
}

std::string storeMember(int store, const std::string& name) {
    return fmt::format("corespace/run1/core/stores/indexed-store-{}/{}", store, name);
}

std::string zlibCompressed(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return packed.substr(0, size);
}

std::string zlibInflated(std::string_view bytes) {
    return readAll(*inflated(openMemory(bytes)), kBlockSize);
}

std::filesystem::path writeFolder(const Folder& folder, const std::string& name,
                                  const Files& files) {
    for (const auto& [path, bytes] : files) {
        folder.write(fmt::format("{}/{}", name, path), bytes);
    }
    return folder.path() / name;
}

std::filesystem::path writeArchive(const Folder& folder, const std::string& name,
                                   const std::string& prefix, const Files& files) {
    std::filesystem::path path = folder.path() / name;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                         &archive_write_free);
    if (name.ends_with(".tar.gz")) {
        archive_write_set_format_pax_restricted(writer.get());
        archive_write_add_filter_gzip(writer.get());
        archive_write_set_options(writer.get(), "gzip:!timestamp");
    } else {
        archive_write_set_format_zip(writer.get());
    }
    archive_write_open_filename(writer.get(), path.c_str());
    for (const auto& [member, bytes] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), &archive_entry_free);
        archive_entry_set_pathname(entry.get(), (prefix + member).c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), bytes.data(), bytes.size());
    }
    return path;
}

std::shared_ptr<const Trace> loadBundle(const Files& files, const LoadOptions& options) {
    const Folder folder;
    return load({writeFolder(folder, "made up.trace", files)}, options);
}

} // namespace corelane::test
