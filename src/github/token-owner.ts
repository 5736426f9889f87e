import type { GitHubClient } from './client.ts';
import { GitHubError } from './github-error.ts';

const JOB_TOKEN_OWNER = 'github-actions[bot]';

/** The login that the token's comments appear under. REST tells only a person's token; GraphQL tells an app's. */
export async function tokenOwner(client: GitHubClient): Promise<string> {
  const person = await unlessRefused(
    client.ask('pull-requests: write', ({ rest }) => rest.users.getAuthenticated()),
  );
  if (person !== null) return person.data.login;
  const app = await unlessRefused(
    client.ask('pull-requests: write', ({ graphql }) =>
      graphql<{ viewer: { login: string } }>('query { viewer { login } }'),
    ),
  );
  return app === null ? JOB_TOKEN_OWNER : app.viewer.login.replace(/(\[bot\])?$/, '[bot]');
}

/** Only a refusal says what kind of token this is. Guessing after an outage could make a second comment. */
async function unlessRefused<T>(answer: Promise<T>): Promise<T | null> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof GitHubError && !error.passing) return null;
    throw error;
  }
}
