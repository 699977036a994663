#pragma once

#include "core/analysis/threads/critical_path.h"

/// A critical path added up, and in words.
namespace corelane {

/// All the pieces of one thread in one state, for one reason.
struct Culprit {
    /// The longest of them.
    PathPiece piece;
    Nanos time{};
    /// Where most of the time was.
    StackId stack{};
};

/// The most time first.
std::vector<Culprit> culpritsOf(const Trace& trace, const CriticalPath& path);

/// "Lock, in psynch_mutexwait", "behind mds (mds)", or empty.
std::string reasonFor(const Catalog& catalog, const PathPiece& piece);

struct Explanation {
    struct Sentence {
        std::string text;
        TimeRange range;
        /// The one that it is about.
        ThreadId thread;
    };

    /// What held the thread up, the most first, each without a full stop. Empty when the recording
    /// says nothing of that time.
    std::vector<Sentence> sentences;
    /// Of the thread itself, for most of the time.
    StackId stack;
};

/// Why a stretch of a thread took as long as it did.
Explanation explainStretch(const Trace& trace, ThreadId thread, TimeRange range);

} // namespace corelane
