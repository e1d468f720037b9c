#pragma once

#include "services/cache/query.h"

#include <QFormLayout>

#include <functional>

namespace tw {

/// Builds the rows of a form. Each function adds one field, and returns a function that reads its value. Reading a
/// required field that is empty throws Fault::BadInput.
class Fields {
public:
    explicit Fields(QFormLayout* form) : m_form(form) {}

    std::function<QString()> addText(const QString& name, const QString& label, const QString& value = {},
                                     const QString& placeholder = {});
    std::function<QString()> addChoice(const QString& name, const QString& label, const QList<Choice>& choices,
                                       const QString& value = {});
    std::function<bool()> addFlag(const QString& name, const QString& text, bool value = false);
    std::function<int()> addNumber(const QString& name, const QString& label, int value, const QString& suffix);
    /// Asks for an existing file if there are `filters`, such as "CSV (*.csv)", and otherwise for a folder.
    std::function<QString()> addPath(const QString& name, const QString& label, const QString& value,
                                     const QString& filters = {});
    std::function<QString()> addSecret(const QString& name, const QString& label, const QString& value = {},
                                       const QString& placeholder = {});
    /// Asks for a list of texts, one on each line.
    std::function<QStringList()> addLines(const QString& name, const QString& label, const QString& placeholder);
    void addField(const QString& name, const QString& label, QWidget* field);
    void addNote(const QString& text);

private:
    QFormLayout* m_form;
};

QFormLayout* makeFormLayout();

} // namespace tw
