#pragma once

#include "ui/files/loader.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;

namespace corelane::ui {

/// Edits the folders that are searched for the symbols of every recording.
class SymbolFoldersDialog : public QDialog {
    Q_OBJECT

public:
    SymbolFoldersDialog(Loader& loader, QWidget* parent);

private:
    QStringList folders() const;

    QListWidget* list_;
};

/// Asks where a binary lay in the selected process, for a recording that does not say.
class LoadAddressDialog : public QDialog {
    Q_OBJECT

public:
    /// `binaries` are the builds in `path`.
    LoadAddressDialog(const std::filesystem::path& path, const std::vector<BinaryInfo>& binaries,
                      const ViewState& state, Loader& loader, QWidget* parent);

private:
    std::optional<LoadAddress> entered() const;

    QComboBox* binary_;
    QLineEdit* address_;
};

} // namespace corelane::ui
