#pragma once

#include "tests/support/made_up.h"

namespace corelane::test {

/// While it lasts, made-up programs come first on the PATH. Each is a shell script, in which
/// `$here` is this folder and `$out` the file that a recorder was told to write.
class StandIns : public Folder {
public:
    StandIns();
    ~StandIns();
    StandIns(const StandIns&) = delete;
    StandIns& operator=(const StandIns&) = delete;

    void add(const std::string& name, const std::string& script) const;
    /// xcode-select, and an xcrun that finds xctrace and otherwise runs the script.
    void addXcode(const std::string& script) const;

    /// A line for each run of the program, with each argument in brackets.
    QString callsOf(const std::string& name) const;

private:
    QByteArray pathBefore_;
};

} // namespace corelane::test
