#pragma once

#include "services/cache/query.h"

#include <QFormLayout>

#include <functional>

namespace tw {

/// The rows of a form. Each function adds one, and returns what reads it. Reading one that must be filled in and is
/// not throws Fault::BadInput.
class Fields {
public:
    explicit Fields(QFormLayout* form) : m_form(form) {}

    std::function<QString()> addText(const QString& name, const QString& label, const QString& value = {},
                                     const QString& placeholder = {});
    std::function<QString()> addChoice(const QString& name, const QString& label, const QList<Choice>& choices,
                                       const QString& value = {});
    std::function<bool()> addFlag(const QString& name, const QString& text, bool value = false);
    std::function<int()> addNumber(const QString& name, const QString& label, int value, const QString& suffix);
    /// With filters such as "CSV (*.csv)", an existing file; with none, a folder.
    std::function<QString()> addPath(const QString& name, const QString& label, const QString& value,
                                     const QString& filters = {});
    std::function<QString()> addSecret(const QString& name, const QString& label, const QString& value = {},
                                       const QString& placeholder = {});
    /// One text on each line.
    std::function<QStringList()> addLines(const QString& name, const QString& label, const QString& placeholder);
    void addField(const QString& name, const QString& label, QWidget* field);
    void addNote(const QString& text);

private:
    QFormLayout* m_form;
};

QFormLayout* makeFormLayout();

} // namespace tw
