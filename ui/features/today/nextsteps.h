#pragma once

#include "services/inputs/inputs.h"
#include "services/today/agenda.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// What a person can do about each kind of row of Today.
class NextSteps {
public:
    struct Button {
        QString id;
        QString text;
        std::function<void()> run;
    };

    /// Forms and previews open over `parent`.
    NextSteps(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, QWidget* parent)
        : m_site(site), m_actions(actions), m_navigator(navigator), m_selection(selection), m_parent(parent) {}

    /// The likeliest first. A read-only profile gets none that would change the site.
    QList<Button> of(const AgendaRow& row) const;

private:
    QList<Button> remediesFor(const AgendaRow& row) const;
    QList<Button> remediesForFollowUp(const AgendaRow& row) const;
    /// Runs one of the window's actions as if the items were selected.
    Button action(const QString& id, const QString& text, const QList<ItemRef>& items) const;
    /// For the row's item and those alike.
    Button runAgain(const AgendaRow& row) const;
    Button plan(const QString& command, const QString& text, const Inputs& inputs) const;
    Button link(const QString& text, const Location& location) const;
    Button look(const AgendaRow& row) const;

    OpenSite& m_site;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    QWidget* m_parent;
};

} // namespace tw
