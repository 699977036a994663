#pragma once

#include <QStringList>

#include <vector>

namespace corelane::ui {

/// Ever shorter forms of a name, each of which still tells it from the others. The words that most
/// of them share go first: "com.apple.network.queue.55" becomes "…network.queue.55".
std::vector<QString> shortFormsOf(const QString& name, const QStringList& others);

} // namespace corelane::ui
