#pragma once

#include "core/io/file_tree.h"

#include <set>

namespace corelane::bundle {

inline constexpr const char* kFormMember = "form.template";

/// Where each bundle in the tree starts: "" or a folder's path with its final '/'.
std::set<std::string> findBundleRoots(const FileTree& tree);

/// The files of one bundle, by their paths inside it.
class Members {
public:
    Members(FileTree& tree, std::string root) : tree_(tree), root_(std::move(root)) {}

    bool has(const std::string& name) const { return tree_.files().contains(root_ + name); }

    /// The members whose paths start like this.
    std::vector<std::string> below(const std::string& prefix) const;

    /// The numbers N of the folders "PREFIXN/".
    std::set<int> numberedFolders(const std::string& prefix) const;

    void prepare(std::vector<std::string> names);

    /// These inflate a member that is a zlib stream. They throw DamagedData, naming the member.
    std::unique_ptr<ByteSource> open(const std::string& name) const;
    std::string read(const std::string& name) const;

private:
    FileTree& tree_;
    std::string root_;
};

} // namespace corelane::bundle
