#include "tests/support/stand_ins.h"

#include <QFile>

namespace corelane::test {

StandIns::StandIns() : pathBefore_(qgetenv("PATH")) {
    qputenv("PATH", QByteArray::fromStdString(path().string()) + ":" + pathBefore_);
}

StandIns::~StandIns() {
    qputenv("PATH", pathBefore_);
}

void StandIns::add(const std::string& name, const std::string& script) const {
    const std::string start = R"(#!/bin/sh
here=${0%/*}
[ "$1" = --find ] && exit 0
{ printf '[%s]' "$@"; echo; } >>"$0.calls"
for word; do
    case $before in -o | -file | --output) out=${out:-$word} ;; esac
    before=$word
done
out=${out:-$before}
)";
    std::filesystem::permissions(write(name, start + script + "\n"),
                                 std::filesystem::perms::owner_all);
}

void StandIns::addXcode(const std::string& script) const {
    add("xcode-select", "");
    add("xcrun", script);
}

QString StandIns::callsOf(const std::string& name) const {
    QFile calls(path() / (name + ".calls"));
    return calls.open(QFile::ReadOnly) ? QString::fromUtf8(calls.readAll()) : QString();
}

} // namespace corelane::test
