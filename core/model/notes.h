#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace corelane {

enum class Severity {
    Info,   ///< Usual for the format, or a repair that loses nothing.
    Warning ///< Some of the input is missing from the result.
};

/// Something that an importer skipped, repaired or could not know.
struct Note {
    std::string code;
    Severity severity = Severity::Info;
    std::string message;
    std::uint64_t count = 1;

    /// The message, with the count after it when that is above 1.
    std::string text() const;
};

class Notes {
public:
    /// Notes with the same code and message add up. A count of 0 adds nothing.
    void info(std::string_view code, std::string_view message, std::uint64_t count = 1);
    void warn(std::string_view code, std::string_view message, std::uint64_t count = 1);
    void add(Note note);
    void remove(std::string_view code);
    void absorb(const Notes& other);
    bool has(std::string_view code) const;

    /// Warnings first, then by code and message.
    const std::vector<Note>& all() const { return notes_; }

private:
    std::vector<Note> notes_;
};

} // namespace corelane
