#pragma once

#include "models/policyfile.h"
#include "services/stewardship/sensitive.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"
#include "ui/kit/tableview.h"

#include <QListWidget>

namespace tw {

/// Edits the policy's classes of sensitive data, and shows the columns that each pattern matches as it is typed.
class ClassesDialog : public Dialog {
    Q_OBJECT
public:
    ClassesDialog(OpenSite& site, PolicyFile& policy, QWidget* parent);

private:
    QListWidgetItem* addClass(const QString& name, const QStringList& patterns);
    void showClass();
    void showMatches();
    void save();

    OpenSite& m_site;
    PolicyFile& m_policy;
    /// The classes as the policy had them when the dialog opened.
    SensitiveClasses m_before;
    QList<KnownColumn> m_columns;
    QListWidget* m_classes;
    QLineEdit* m_name;
    QPlainTextEdit* m_patterns;
    QLabel* m_counts;
    TableView* m_matches;
    /// The context object of the latest matching. Replacing it discards the result of an earlier one.
    std::unique_ptr<QObject> m_matching;
};

} // namespace tw
