#pragma once

#include "models/reloader.h"
#include "services/acrosssites/sitesearch.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

namespace tw {

/// The search pop-up (Ctrl+K). It finds items and actions as the user types: first on the open site, and then on the
/// others.
class Palette : public QDialog {
    Q_OBJECT
public:
    Palette(OpenSite& site, Sites sites, Actions& actions, Navigator& navigator, Selection& selection, QWidget* parent);
    ~Palette() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Reloader::Read prepare();
    /// `problem` says why a pasted Tableau address matches no item.
    void showResults(const QString& text, const QList<Record>& records, const QString& problem = {});
    void addResult(const QIcon& icon, const QString& text, const QString& note, std::function<void()> run);
    /// The actions that fit the text, each with its score, the best first.
    QList<std::pair<int, QAction*>> actionsFor(const QString& text) const;
    void addCommand(QAction* action);
    /// Turns the palette into a picker of the item that a command needs.
    void askForItem(QAction* action);
    void runCurrent();
    void searchOtherSites();
    void addOtherSites();

    OpenSite& m_site;
    Sites m_sites;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    /// The command whose item is being chosen, if any.
    QAction* m_waiting = nullptr;
    QLineEdit* m_input;
    QListWidget* m_results;
    QList<std::function<void()>> m_runs;
    QString m_shownText;
    bool m_runWhenShown = false;
    Reloader m_reloader;
    std::shared_ptr<SiteSearch> m_otherSites;
    /// A search text, and its hits on the other sites.
    std::pair<QString, QList<SiteSearch::Hit>> m_elsewhere;
};

} // namespace tw
