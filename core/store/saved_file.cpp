#include "core/store/saved_file.h"

#include "core/merge/trace_builder.h"
#include "core/store/anonymiser.h"
#include "core/store/archive.h"
#include "core/store/blocks.h"
#include "core/store/description.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"

#include <fmt/format.h>

#include <set>

namespace corelane::store {

/// Stands before the blocks of each run.
struct RunHeading {
    int run = 0;
    std::uint64_t blocks = 0;
    /// Why the run cannot be used, if it has no blocks.
    std::string reason;
};

void transfer(auto& archive, Like<RunHeading> auto& heading) {
    archive(heading.run, heading.blocks, heading.reason);
}

namespace {

/// Like PNG's, it shows when a transfer has taken the file for text.
constexpr std::string_view kMagic = "\x89"
                                    "CORELANE\r\n\x1a";

template <class T>
void writeValue(std::ostream& out, const T& value) {
    Encoder encoder;
    encoder(value);
    writeBlock(out, compress(encoder.bytes(), Effort::Thorough));
}

template <class T>
T readValue(ByteSource& source) {
    const std::string bytes = decompress(readBlock(source));
    Decoder decoder(bytes);
    T value{};
    decoder(value);
    return value;
}

std::uint32_t readVersion(ByteSource& source, const std::string& file) {
    std::array<char, kMagic.size()> magic{};
    source.fill(magic);
    const std::uint32_t version = readWord(source);
    if (version > kFormatVersion) {
        throw InputError(file, fmt::format("a newer Corelane saved it, in format {}. This one "
                                           "reads up to format {}: update Corelane to open it.",
                                           version, kFormatVersion));
    }
    if (version == 0) {
        throw DamagedData("it has no format version");
    }
    return version;
}

/// Skips the runs before it.
RunHeading findRun(ByteSource& source, std::optional<int> wanted) {
    for (;;) {
        auto heading = readValue<RunHeading>(source);
        if (heading.run == wanted.value_or(heading.run)) {
            return heading;
        }
        for (std::uint64_t i = 0; i < heading.blocks; ++i) {
            readBlock(source);
        }
    }
}

UnindexedTrace readRuns(ByteSource& source, const std::string& file, const ReadOptions& options,
                        Progress& progress) {
    const std::uint32_t format = readVersion(source, file);
    const auto runs = readValue<std::vector<int>>(source);
    const std::set<int> known(runs.begin(), runs.end());
    if (options.run && !known.contains(*options.run)) {
        throw InputError(describeMissingRun(*options.run, known));
    }
    const RunHeading heading = findRun(source, options.run);
    if (heading.blocks == 0) {
        throw InputError(file, fmt::format("run {} could not be read when the file was saved: {}",
                                           heading.run, heading.reason));
    }
    if (!known.contains(heading.run)) {
        throw DamagedData("it holds a run that it does not list");
    }
    SectionList sections;
    if (format == 1) {
        while (sections.blocks.size() < heading.blocks) {
            sections.blocks.add(readBlock(source));
        }
    } else {
        sections = readSections(source, heading.blocks, [&options](std::string_view name) {
            return !name.starts_with(kTableSectionPrefix) ||
                   options.tables.wants(name.substr(kTableSectionPrefix.size()));
        });
    }
    UnindexedTrace run = decodeRun(sections, format, options.workers, progress);
    run.trace.run = heading.run;
    run.trace.runs.assign(known.begin(), known.end());
    return run;
}

} // namespace

bool isSavedFile(std::string_view head) {
    return head.starts_with(kMagic);
}

FileWriter::FileWriter(std::ostream& out, const std::vector<int>& runs, const WriteOptions& options)
    : out_(out), options_(options) {
    out_ << kMagic;
    writeWord(out_, kFormatVersion);
    writeValue(out_, runs);
}

void FileWriter::addRun(const Trace& trace, const Annotations& annotations, Progress& progress) {
    const std::vector<std::string> blocks = encodeRun(trace, annotations, options_, progress);
    writeValue(out_, RunHeading{trace.run, blocks.size(), ""});
    for (const std::string& block : blocks) {
        writeBlock(out_, block);
    }
}

void FileWriter::addUnusableRun(int run, const std::string& reason) {
    Anonymiser anonymiser;
    anonymiser.learnFrom(reason);
    writeValue(
        out_, RunHeading{run, 0,
                         options_.anonymise ? anonymiser.clean(reason, TextUse::Message) : reason});
}

std::string encodeAnnotations(const Annotations& annotations) {
    Encoder encoder;
    encoder(annotations);
    return encoder.bytes();
}

Annotations decodeAnnotations(std::string_view bytes) {
    Annotations annotations;
    Decoder decoder(bytes);
    decoder(annotations);
    return annotations;
}

UnindexedTrace readSavedFile(ByteSource& source, const std::string& file,
                             const ReadOptions& options, Progress& progress) {
    try {
        return readRuns(source, file, options, progress);
    } catch (const std::bad_alloc&) {
        throw InputError(file, "a saved file that needs more memory than this computer has");
    } catch (const NewerSection& section) {
        throw InputError(file, fmt::format("a newer Corelane saved it, with a section {} that this "
                                           "one cannot read: update Corelane to open it.",
                                           quoteExcerpt(section.what())));
    } catch (const DamagedData& error) {
        throw InputError(file, fmt::format("a saved file that is damaged: {}. Copy it again, or "
                                           "save it again from the recording.",
                                           error.what()));
    }
}

} // namespace corelane::store
