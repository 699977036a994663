#pragma once

#include "ui/files/loader.h"
#include "ui/theme/theme.h"

#include <QSize>

#include <stdexcept>

class QCommandLineParser;

namespace corelane::ui {

class UsageError : public std::runtime_error {
public:
    explicit UsageError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

struct Arguments {
    std::optional<OpenRequest> request;
    QString screenshot;
    std::optional<QSize> size;
    std::optional<ThemeChoice> theme;
};

void declareOptions(QCommandLineParser& parser);

/// Throws UsageError.
Arguments argumentsIn(const QCommandLineParser& parser);

} // namespace corelane::ui
