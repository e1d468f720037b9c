#pragma once

#include "services/notices/notice.h"
#include "ui/features/notices/templates.h"
#include "ui/kit/fields.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace tw {

/// The words of a notice, and the templates that they can come from and be saved as. More fields can be added below.
class NoticeEditor : public QWidget, public Fields {
    Q_OBJECT

public:
    explicit NoticeEditor(QSettings& settings);

    /// Starts from the template of that name or, if there is none, from the first. `lastWords` go below its message.
    void startFrom(const QString& name, const QString& lastWords = {});
    /// For a notice that has its own subject and text, to which words can be added.
    void askOnlyForWords();
    /// Throws Fault::BadInput if the deadline is no date.
    Notice typed() const;

signals:
    void edited();

private:
    NoticeEditor(QSettings& settings, QFormLayout* form);
    void listTemplates(const QString& current);
    void useTemplate(int index);
    void saveTemplate();
    void removeTemplate();

    QSettings& m_settings;
    QList<NoticeTemplate> m_templates;
    QComboBox* m_names;
    QLineEdit* m_subject;
    QPlainTextEdit* m_message;
    QLineEdit* m_deadline;
};

} // namespace tw
