#include "core/import/bundle/members.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/io/decompress.h"

namespace corelane::bundle {
namespace {

/// For a member that is held whole. The largest real one, a form.template, has 21 MB.
constexpr std::uint64_t kLargestMember = std::uint64_t{1} << 30U;

std::string withName(const std::string& name, const DamagedData& error) {
    return printable(baseName(name)) + ": " + error.what();
}

} // namespace

std::set<std::string> findBundleRoots(const FileTree& tree) {
    std::set<std::string> roots;
    for (const auto& entry : tree.files()) {
        // An interrupted recording has nothing but its run's folder.
        const std::string path = "/" + entry.first;
        for (const std::string_view landmark : {"/corespace/", "/form.template", "/Trace1.run/"}) {
            if (const std::size_t at = path.find(landmark); at != std::string::npos) {
                roots.insert(entry.first.substr(0, at));
                break;
            }
        }
    }
    // A landmark deep inside a bundle is not another bundle.
    for (auto root = roots.begin(); root != roots.end(); ++root) {
        while (std::next(root) != roots.end() && std::next(root)->starts_with(*root)) {
            roots.erase(std::next(root));
        }
    }
    return roots;
}

std::vector<std::string> Members::below(const std::string& prefix) const {
    const std::string start = root_ + prefix;
    std::vector<std::string> names;
    for (auto file = tree_.files().lower_bound(start);
         file != tree_.files().end() && file->first.starts_with(start); ++file) {
        names.push_back(file->first.substr(root_.size()));
    }
    return names;
}

std::set<int> Members::numberedFolders(const std::string& prefix) const {
    constexpr std::uint64_t kLargestNumber = 1'000'000;
    std::set<int> numbers;
    for (const std::string& name : below(prefix)) {
        const std::string_view rest = std::string_view(name).substr(prefix.size());
        const std::optional<std::uint64_t> number = parseUnsigned(rest.substr(0, rest.find('/')));
        if (number && *number <= kLargestNumber) {
            numbers.insert(static_cast<int>(*number));
        }
    }
    return numbers;
}

void Members::prepare(std::vector<std::string> names) {
    for (std::string& name : names) {
        name.insert(0, root_);
    }
    std::erase_if(names, [this](const std::string& name) { return !tree_.files().contains(name); });
    tree_.prepare(names);
}

std::unique_ptr<ByteSource> Members::open(const std::string& name) const {
    try {
        return inflated(tree_.open(root_ + name));
    } catch (const DamagedData& error) {
        throw DamagedData(withName(name, error));
    }
}

std::string Members::read(const std::string& name) const {
    const std::unique_ptr<ByteSource> source = open(name);
    try {
        return readAll(*source, kLargestMember);
    } catch (const DamagedData& error) {
        throw DamagedData(withName(name, error));
    }
}

} // namespace corelane::bundle
