#pragma once

#include "core/analysis/findings/finding.h"
#include "core/analysis/stacks/stack_profile.h"

#include <filesystem>
#include <functional>
#include <ostream>

namespace corelane::report {

enum class Format : std::uint8_t { Html, Markdown };

/// By its extension. None for any other.
std::optional<Format> formatFor(const std::filesystem::path& file);

struct Request {
    /// Its subject is what the report is about. With a baseline, the report is a comparison.
    StackQuery stacks;
    std::vector<Mark> marks{};
    /// "Corelane 1.2"
    std::string writer{};
    /// If given, the report is of the copies that it makes, which have the marks, and names no
    /// file.
    std::function<std::shared_ptr<const Trace>(const Trace&, const Annotations&)> anonymise{};
};

/// Throws Cancelled.
void write(std::ostream& out, const Request& request, Format format,
           const Progress& progress = Progress());

/// For an issue or a message.
std::string markdownOf(const Trace& trace, const Finding& finding);

} // namespace corelane::report
