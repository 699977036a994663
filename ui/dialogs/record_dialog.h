#pragma once

#include "core/load/record_and_load.h"
#include "ui/state/job_runner.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QPlainTextEdit;
class QProgressBar;

namespace corelane::ui {

class RecordForm;

/// Shows the command for what is asked, runs it, and closes once there is a recording that opens.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    RecordDialog(const record::Suggestion& suggestion, const std::string& processName,
                 QWidget* parent);

    /// During a recording it stops that, and only the second time abandons it.
    void reject() override;

Q_SIGNALS:
    void recorded(const corelane::Recorded& result);

private:
    void replan();
    void startOrStop();
    void showProgress();
    void showFailure(const QString& message);

    RecordForm* form_;
    QLabel* reason_;
    QPlainTextEdit* commands_;
    QProgressBar* bar_;
    QLabel* status_;
    QPushButton* start_;
    QPushButton* cancel_;

    std::optional<record::Host> host_;
    std::optional<record::Plan> plan_;
    /// Null unless a recording is under way.
    std::shared_ptr<record::Control> control_;
    QTimer ticker_;
    JobRunner jobs_;
};

} // namespace corelane::ui
