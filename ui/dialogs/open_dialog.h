#pragma once

#include <QFileDialog>

namespace corelane::ui {

/// Picks files, or a `.trace` bundle, which outside macOS is an ordinary folder.
class OpenDialog : public QFileDialog {
    Q_OBJECT

public:
    OpenDialog(const QString& folder, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void picked(const QStringList& paths);

private:
    bool pickIfBundle(const QString& path);
};

} // namespace corelane::ui
