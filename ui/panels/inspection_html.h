#pragma once

#include "core/analysis/timeline/inspection.h"

#include <QString>

namespace corelane::ui {

enum class Wrapping { None, Values };

/// The fields as a rich-text table of labels and values.
QString fieldsHtml(const Inspection& inspection, Wrapping wrapping);

} // namespace corelane::ui
