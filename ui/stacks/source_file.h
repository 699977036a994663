#pragma once

#include <QString>

#include <string>
#include <vector>

namespace corelane::ui {

struct SourceFile {
    /// Where it was found. Empty when it was not.
    QString path{};
    /// Printable, with spaces for tabs.
    std::vector<std::string> lines{};
    /// Why there are no lines, as the end of a sentence about the file.
    QString problem{};
};

/// Looks for the longest end of the recorded path under the folder, if there is one, and then at
/// the path itself. A trace can name any path, so only an ordinary file of text is read.
SourceFile readSource(const QString& recordedPath, const QString& folder);

} // namespace corelane::ui
