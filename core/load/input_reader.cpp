#include "core/load/input_reader.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/import/bundle/bundle_reader.h"
#include "core/io/decompress.h"
#include "core/io/quotation.h"
#include "core/io/utf16.h"
#include "core/load/file_formats.h"
#include "core/load/foreign_file.h"
#include "core/load/input_files.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

/// The raw events that are all that an interrupted recording has.
std::optional<std::string> findLoneCapture(const FileTree& tree, const std::string& root) {
    std::optional<std::string> capture;
    for (const auto& [name, size] : tree.files()) {
        if (name.starts_with(root) && contains(name, "/stores/indexed-store-")) {
            return std::nullopt;
        }
        capture = name.starts_with(root) && name.ends_with(".atrc") && size > 0 ? name : capture;
    }
    return capture;
}

std::unique_ptr<PeekableSource> decoded(std::unique_ptr<ByteSource> source,
                                        const std::string& name) {
    return unquoted(asUtf8(decompressed(std::move(source))), name);
}

bool isRegularFile(const fs::path& path) {
    std::error_code error;
    return canBeReadAgain(path) && fs::is_regular_file(path, error);
}

} // namespace

bool InputReader::goesFirst(const fs::path& path) {
    // Looking at a pipe would use it up.
    if (!isRegularFile(path)) {
        return isBundleFolder(path);
    }
    Progress uncounted;
    try {
        const std::unique_ptr<PeekableSource> source =
            decoded(openFile(path, uncounted), displayName(path));
        return xctrace::isTableOfContents(source->peek(kHeadSize)) ||
               isArchive(source->peek(kHeadSize));
    } catch (const InputError&) {
        return false; // It is reported when the file is read.
    }
}

void InputReader::read(const fs::path& path) {
    attempt(
        [&] { isBundleFolder(path) ? readTree(*openFolder(path), path, false) : readFile(path); });
    if (bundles_.size() > 1) {
        throw InputError(bundles_[0] + " and " + bundles_[1] +
                         " are two recordings. Open them one at a time.");
    }
}

void InputReader::attempt(const std::function<void()>& action) {
    const std::size_t tablesBefore = builder_.tables.size();
    const std::size_t bundlesBefore = bundles_.size();
    const auto runsBefore = builder_.runs;
    const Notes notesBefore = builder_.notes;
    try {
        action();
    } catch (const InputError& error) {
        builder_.tables.resize(tablesBefore);
        bundles_.resize(bundlesBefore);
        builder_.runs = runsBefore;
        builder_.notes = notesBefore;
        refusals_.emplace_back(error.what());
    }
}

void InputReader::readFile(const fs::path& path) {
    const std::unique_ptr<PeekableSource> source =
        decoded(openFile(path, progress_), displayName(path));
    if (!isArchive(source->peek(kHeadSize))) {
        readStream(*source, displayName(path));
        return;
    }
    const std::unique_ptr<FileTree> tree = isRegularFile(path)
                                               ? openArchive(path, progress_)
                                               : openArchive(*source, displayName(path), progress_);
    if (const std::string damage = tree->damage(); !damage.empty()) {
        noteCutOff(builder_.notes, displayName(path), damage);
    }
    try {
        readTree(*tree, path, true);
    } catch (const InputError&) {
        // Whatever else seems wrong with it follows from the damage.
        if (!tree->damage().empty()) {
            throw InputError(displayName(path), tree->damage());
        }
        throw;
    }
}

void InputReader::readStream(PeekableSource& source, const std::string& name) {
    const std::string_view head = source.peek(kHeadSize);
    if (const std::optional<std::string> document = describeFormattedText(head)) {
        throw InputError(name, *document);
    }
    if (isArchive(head)) {
        throw InputError(name, "an archive inside another. Unpack the outer one, and open this.");
    }
    if (!readInItsFormat(
            {{source, name, builder_, options_.workers}, options_, progress_, isAlone_, saved_})) {
        const std::string damage = source.damage();
        throw InputError(name, damage.empty() ? describeForeignFile(head) : damage);
    }
    ++accepted_;
}

void InputReader::readTree(FileTree& tree, const fs::path& path, bool isArchive) {
    const std::string name = displayName(path);
    const std::set<std::string> roots = bundle::findBundleRoots(tree);
    if (roots.size() > 1) {
        throw InputError(name, "it holds " + countOf(roots.size(), "bundle") +
                                   ". Unpack it, and open them one at a time.");
    }
    if (roots.empty() && isArchive) {
        readLooseFiles(tree, name);
        return;
    }
    const std::string root = roots.empty() ? "" : *roots.begin();
    if (bundles_.emplace_back(name); bundles_.size() > 1) {
        return;
    }
    if (const std::optional<std::string> capture = findLoneCapture(tree, root)) {
        readInterrupted(tree, name, *capture);
        return;
    }
    const std::string unpacked = root.empty() ? "RECORDING.trace" : root.substr(0, root.size() - 1);
    bundle::Members members(tree, root);
    bundle::BundlePlace place{name, isArchive ? unpacked : path.string(), isArchive};
    if (options_.fetchesTables && !isArchive) {
        place.fetch = [this, &path](int run, const std::string& table) {
            return fetcher_.fetch(path, run, table);
        };
    }
    bundle::readBundle(members, {place, options_.run, options_.workers, progress_}, builder_);
    ++accepted_;
}

void InputReader::readInterrupted(FileTree& tree, const std::string& name,
                                  const std::string& capture) {
    tree.prepare({capture});
    try {
        readMember(tree, capture, printable(baseName(capture)));
    } catch (const InputError& error) {
        throw InputError(name,
                         std::string("an interrupted recording, with no tables. Its raw events "
                                     "cannot be used either. ") +
                             error.what());
    }
    builder_.notes.info(
        "interrupted-recording",
        name + " is an interrupted recording, with no tables. Its raw events are shown.");
}

void InputReader::readLooseFiles(FileTree& tree, const std::string& name) {
    std::vector<std::string> files;
    for (const auto& entry : tree.files()) {
        files.push_back(entry.first);
    }
    isAlone_ = isAlone_ && files.size() == 1;
    tree.prepare(files);
    for (const std::string& file : files) {
        attempt([&] { readMember(tree, file, name + "/" + printable(file)); });
    }
}

void InputReader::readMember(const FileTree& tree, const std::string& file,
                             const std::string& name) {
    try {
        readStream(*decoded(tree.open(file), name), name);
    } catch (const DamagedData& error) {
        throw InputError(name, error.what());
    }
}

void InputReader::finish() {
    constexpr std::size_t kMaxListed = 5;
    for (const fs::path& file : fetcher_.files()) {
        attempt([&] { readFile(file); });
    }
    if (accepted_ > 0) {
        for (const std::string& refusal : refusals_) {
            builder_.notes.warn("skipped-file", "Skipped " + refusal);
        }
        return;
    }
    if (const std::size_t count = refusals_.size(); count > kMaxListed) {
        refusals_.resize(kMaxListed);
        refusals_.push_back("Also unusable: " + countOf(count - kMaxListed, "more file") + ".");
    }
    throw InputError(refusals_.empty() ? "There is nothing to open." : join(refusals_, "\n"));
}

} // namespace corelane
