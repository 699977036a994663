#pragma once

#include "core/demo/capture_writer.h"
#include "tests/support/made_up.h"

#include <map>

namespace corelane::test {

inline constexpr std::string_view kMadeUpSysctl =
    "hw.model: Mac99,1\nmachdep.cpu.brand_string: Apple M2 Max\nhw.tbfrequency: 24000000\n"
    "hw.perflevel0.logicalcpu: 8\nhw.perflevel0.name: Performance\n"
    "hw.perflevel1.logicalcpu: 4\nhw.perflevel1.name: Efficiency\n"
    "kern.version: Darwin Kernel Version 24.5.0: made up\n";

inline constexpr std::string_view kMadeUpContents =
    "<trace-toc><run number='1'><info><target><device platform='macOS' model='Mac' "
    "os-version='15.0'/>"
    "<process type='attached' name='App' pid='500'/></target><summary>"
    "<start-date>2024-01-02T03:04:05.678+01:00</start-date><duration>1.250000</duration></summary>"
    "</info><data><table schema='time-profile'/></data></run></trace-toc>";

/// Events of every kind that the trackers follow.
demo::CaptureSpec madeUpEvents();

/// Of the process "Application", which is napping, and its thread "painter".
std::string madeUpStackshot();

/// An export of each table whose usual columns Corelane knows, with cells of the right types.
std::vector<std::string> madeUpExports();

/// A small made-up file of every format that Corelane reads, by a name for it. Between them they
/// fill every part of the model.
std::map<std::string, std::string> madeUpRecordings();

/// The bytes of a `.corelane` file of this run alone.
std::string savedBytes(const Trace& trace, bool anonymise = false, unsigned workers = 2);

/// A saved file, taken apart.
struct SavedBlocks {
    static constexpr std::size_t kHeaderSize = 16;

    explicit SavedBlocks(std::string_view file);
    /// With checksums that match.
    std::string bytes() const;

    std::string header;
    std::vector<std::string> contents;
};

} // namespace corelane::test
