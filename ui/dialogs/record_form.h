#pragma once

#include "core/record/host.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace corelane::ui {

/// Asks what is wrong, with what, and where the recording is to go.
class RecordForm : public QWidget {
    Q_OBJECT

public:
    explicit RecordForm(const record::Suggestion& suggestion, QWidget* parent = nullptr);

    /// The first with the usual name is chosen.
    void listProcesses(const std::vector<record::RunningProcess>& processes,
                       const std::string& usualName);

    /// Throws InputError, which says what is still to be filled in.
    record::Request request() const;

Q_SIGNALS:
    void changed();

private:
    enum class Target : std::uint8_t { Process, Command, Machine };

    Target target() const;
    void showFieldsOfTarget();
    QLayout* makeOutputRow();

    record::Suggestion suggestion_;
    QFormLayout* form_;
    QComboBox* question_;
    QComboBox* target_;
    QComboBox* process_;
    QLineEdit* command_;
    QSpinBox* seconds_;
    QLineEdit* output_;
};

} // namespace corelane::ui
