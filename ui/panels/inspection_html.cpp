#include "ui/panels/inspection_html.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {

QString fieldsHtml(const Inspection& inspection, Wrapping wrapping) {
    constexpr std::size_t kLongestUnwrapped = 80;
    QString html = "<table cellspacing=0 cellpadding=0>";
    for (const Inspection::Field& field : inspection.fields) {
        const bool wraps = wrapping == Wrapping::Values || field.value.size() > kLongestUnwrapped;
        html += QString("<tr><td style='white-space:nowrap; padding:0 14px 3px 0'>%1</td>"
                        "<td style='white-space:%2; padding-bottom:3px'>%3</td></tr>")
                    .arg(colored(toHtml(field.label), theme().muted), wraps ? "normal" : "nowrap",
                         toHtml(field.value));
    }
    return html + "</table>";
}

} // namespace corelane::ui
