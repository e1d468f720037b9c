#pragma once

#include "models/policyfile.h"
#include "ui/kit/settingsdialog.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace tw {

class Banner;

/// The audit policy as a form. It writes to the file only what the user has changed.
class PolicyPage : public SettingsPage {
    Q_OBJECT

public:
    explicit PolicyPage(PolicyFile& file);

    void save() override;

private:
    /// Fills the form from the file in its path field.
    void load();
    PolicyEdit enteredEdit() const;
    QString enteredPath() const;

    PolicyFile& m_file;
    Policy m_loaded;
    QString m_loadedPath;

    Banner* m_problem;
    QLineEdit* m_path = nullptr;
    std::function<int()> m_days;
    std::function<int()> m_popular;
    std::function<QStringList()> m_tags;
    std::function<QStringList()> m_projects;
    QTreeWidget* m_rules;
    QTreeWidget* m_exceptions;
};

} // namespace tw
