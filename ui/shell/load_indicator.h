#pragma once

#include "ui/files/loader.h"

#include <QWidget>

namespace corelane::ui {

/// The progress of a load, and the button that cancels it. Hidden while nothing loads.
class LoadIndicator : public QWidget {
    Q_OBJECT

public:
    explicit LoadIndicator(Loader& loader, QWidget* parent = nullptr);
};

} // namespace corelane::ui
