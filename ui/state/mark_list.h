#pragma once

#include "core/model/annotations.h"

#include <QObject>

namespace corelane::ui {

/// The user's marks on the open recording, in time order.
class MarkList : public QObject {
    Q_OBJECT

public:
    const std::vector<Mark>& all() const { return marks_; }

    /// For another recording. It emits nothing.
    void reset(std::vector<Mark> marks) { marks_ = std::move(marks); }
    void add(Mark mark);
    /// Does nothing if the list lacks it.
    void remove(const Mark& mark);

Q_SIGNALS:
    void changed();

private:
    std::vector<Mark> marks_;
};

} // namespace corelane::ui
